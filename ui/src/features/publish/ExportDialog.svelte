<!-- @component Chooses skills and a form, exports them to a folder or a zip file, and then reports. -->
<script lang="ts">
  import FileArchive from "@lucide/svelte/icons/file-archive";
  import Folder from "@lucide/svelte/icons/folder";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { ExportReport } from "../../bindings/ExportReport";
  import type { Progress as Step } from "../../bindings/Progress";
  import type { PublishAgent } from "../../bindings/PublishAgent";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Menu from "../../components/Menu.svelte";
  import Notice from "../../components/Notice.svelte";
  import Progress from "../../components/Progress.svelte";
  import { Selection } from "../../components/selection.svelte";
  import { messageOf } from "../../components/toasts.svelte";
  import ExportSummary from "./ExportSummary.svelte";
  import SkillPicker from "./SkillPicker.svelte";

  let { agents, onclose }: { agents: PublishAgent[]; onclose: () => void } = $props();

  const skills = library.skills.filter((skill) => skill.usable);
  const selection = new Selection();
  selection.set(skills, true);
  const ids = $derived(selection.among(skills).map(({ id }) => id));
  const job = new AbortController();

  let reader = $state.raw<PublishAgent>();
  let step = $state.raw<Step>();
  let failure = $state<string>();
  let done = $state.raw<{ report: ExportReport; to: string }>();

  const disabled = $derived(ids.length === 0 || step !== undefined);
  const forms = $derived(
    [undefined, ...agents].map((agent) => ({
      label: formName(agent),
      checked: agent?.id === reader?.id,
      run: () => (reader = agent),
    })),
  );

  function formName(agent?: PublishAgent) {
    return agent ? `For ${agent.name}` : "Strict agentskills.io";
  }

  async function run(choice: Promise<string | null>) {
    try {
      const to = await choice;
      if (!to) return;
      [step, failure] = [{ done: 0, total: ids.length }, undefined];
      const options = { to, ids: ids.length < skills.length ? ids : undefined, agent: reader?.id };
      const onProgress = (progress: Step) => (step = progress);
      const { signal } = job;
      done = { to, report: await api.exportSkills(library.place, options, { signal, onProgress }) };
    } catch (error) {
      failure = messageOf(error);
    } finally {
      step = undefined;
    }
  }

  async function pickZip() {
    const name = ids.length === 1 ? ids.join() : "skills";
    const path = await api.pickSaveFile("Export to a zip file", `${name}.zip`);
    return path && !/\.(zip|skill)$/i.test(path) ? `${path}.zip` : path;
  }

  function cancel() {
    job.abort();
    onclose();
  }
</script>

{#if done}
  <ExportSummary {...done} {onclose} />
{:else}
  <Dialog
    title="Export skills"
    description="Plain copies to share, without history or usage. They are not kept up to date."
    size="md"
    onclose={cancel}
  >
    <SkillPicker {skills} {selection} />
    <div class="row">
      <p class="grow muted small">
        {reader
          ? `Frontmatter fields that ${reader.name} uses are kept, though a strict validator refuses them.`
          : "Any agent can read it. Frontmatter fields outside the specification move under “metadata”."}
      </p>
      <Menu label="Format of the copies" size="sm" align="end" items={forms}>
        {formName(reader)}
      </Menu>
    </div>
    {#if failure}<Notice tone="danger">{failure}</Notice>{/if}
    {#if step}<Progress label="Exporting" value={step.done} max={step.total} />{/if}
    {#snippet footer()}
      <Button variant="ghost" onclick={cancel}>Cancel</Button>
      <Button icon={FileArchive} {disabled} onclick={() => run(pickZip())}>To a zip file…</Button>
      <Button
        variant="primary"
        icon={Folder}
        {disabled}
        onclick={() => run(api.pickFolder("Export to a folder"))}
      >
        To a folder…
      </Button>
    {/snippet}
  </Dialog>
{/if}
