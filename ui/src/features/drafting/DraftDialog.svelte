<!-- @component Asks what to learn and with which agent, and then follows the run. -->
<script lang="ts">
  import Folder from "@lucide/svelte/icons/folder";
  import X from "@lucide/svelte/icons/x";
  import * as api from "../../api";
  import { Preference } from "../../app/preferences.svelte";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Field from "../../components/Field.svelte";
  import { load } from "../../components/loader.svelte";
  import Menu from "../../components/Menu.svelte";
  import Notice from "../../components/Notice.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import EntryText from "../learning/EntryText.svelte";
  import { projectName } from "../learning/layers";
  import { draftRun } from "./run.svelte";
  import DraftSteps from "./DraftSteps.svelte";

  let { onclose }: { onclose: () => void } = $props();

  const learners = load(api.learners);
  const installed = $derived(learners.value?.filter((learner) => learner.installed) ?? []);
  const hasNone = $derived(learners.value !== undefined && installed.length === 0);
  const chosen = $derived(
    new Preference<string>("learner", ["", ...installed.map(({ client }) => client)]),
  );
  const agent = $derived(installed.find(({ client }) => client === chosen.value) ?? installed[0]);
  const { running, setback, folder, playbook } = $derived(draftRun);
  const canStart = $derived(!running && Boolean(playbook ?? (draftRun.subject.trim() || folder)));

  function start() {
    if (agent && canStart) void draftRun.start(agent);
  }

  async function chooseFolder() {
    draftRun.folder =
      (await attempt(() => api.pickFolder("Choose a folder for the agent to read"))) ?? folder;
  }
</script>

<Dialog
  title="Draft with an agent"
  description="Your own agent researches the subject and drafts a skill for your approval. It can read and search, but cannot change anything."
  size="md"
  {onclose}
  onsubmit={start}
>
  {#if running}
    <p class="subject truncate">{playbook?.text ?? (draftRun.subject.trim() || folder)}</p>
    <DraftSteps {...running} />
  {:else if hasNone}
    <Notice title="No agent is installed.">
      Install one of these in a terminal, run it once to sign in, and check again.
    </Notice>
    <dl>
      {#each learners.value ?? [] as { name, install_command } (name)}
        <dt>{name}</dt>
        <dd><pre class="verbatim">{install_command}</pre></dd>
      {/each}
    </dl>
  {:else if playbook}
    <p class="subject"><EntryText text={playbook.text} /></p>
    <p class="muted">
      It is given this playbook's {count(playbook.steps.length, "step")}{playbook.project
        ? `, and may read the files of ${projectName(playbook.project)}`
        : ""}.
    </p>
  {:else}
    <Field
      label="What should the skill be about?"
      placeholder="A topic, a URL, or what to look for in the folder"
      bind:value={draftRun.subject}
    />
    <div class="row">
      <Button size="sm" icon={Folder} onclick={chooseFolder}>
        {folder ? "Change the folder…" : "Choose a folder…"}
      </Button>
      <span class="muted small truncate" title={folder}>
        {folder ?? "Optional: the agent reads the files in it"}
      </span>
      {#if folder}
        <Button
          size="sm"
          variant="ghost"
          icon={X}
          label="Use no folder"
          onclick={() => (draftRun.folder = null)}
        />
      {/if}
    </div>
  {/if}
  {#if !running && !hasNone}
    {#if learners.error}
      <Notice tone="danger">{learners.error}</Notice>
    {:else if setback}
      <Notice tone={setback.tone} title={setback.title}>
        <span class="words">{setback.message}</span>
      </Notice>
    {/if}
  {/if}

  {#snippet footer()}
    {#if running}
      <Button onclick={() => draftRun.cancel()}>Cancel the run</Button>
      <Button variant="primary" onclick={onclose}>Continue in the background</Button>
    {:else if hasNone}
      <Button variant="primary" onclick={learners.reload}>Check again</Button>
    {:else}
      <span class="row grow">
        {#if installed.length > 1}
          <Menu
            label="Choose the agent"
            items={installed.map(({ client, name }) => ({
              label: name,
              checked: client === agent?.client,
              run: () => (chosen.value = client),
            }))}
          >
            With {agent?.name}
          </Menu>
        {:else if agent}
          <span class="muted small">With {agent.name}</span>
        {/if}
      </span>
      <Button onclick={onclose}>Cancel</Button>
      <Button variant="primary" type="submit" disabled={!agent || !canStart}>Draft a skill</Button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .subject {
    font-weight: 550;
  }
  .words {
    white-space: pre-wrap;
  }
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 6px 14px;
    align-items: center;
  }
  pre {
    padding-block: 5px;
    -webkit-user-select: all;
    user-select: all;
  }
</style>
