<!-- @component Offers the model that finds skills by meaning, or shows it. It is a row of a `Card`. -->
<script lang="ts">
  import Sparkles from "@lucide/svelte/icons/sparkles";
  import * as api from "../../api";
  import type { ModelStatus } from "../../bindings/ModelStatus";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import Progress from "../../components/Progress.svelte";
  import { attempt, toasts } from "../../components/toasts.svelte";
  import { count, fileSize } from "../../components/wording";
  import { installation } from "./installation.svelte";

  interface Props {
    /** The status, where the caller has read it already: the row then has its full height at once. */
    known?: ModelStatus;
    /** Adds a way to turn the offer down. */
    ondecline?: () => void;
  }

  let { known, ondecline }: Props = $props();

  const isInstalling = $derived(installation.running !== undefined);
  const status = load(() => {
    void isInstalling;
    return api.model();
  });
  const model = $derived(status.value ?? known);
  const progress = $derived(installation.running?.progress);
  const failure = $derived(installation.failure ?? status.error);

  $effect(() => api.onDiskChange(["model"], status.reload));
  $effect(() => {
    installation.watchers++;
    return () => void installation.watchers--;
  });

  const detail = $derived.by(() => {
    if (!model) return "A small model finds a skill even when a message uses other words.";
    const size = fileSize(model.bytes);
    if (model.state === "ready") return `${model.name}, ${size}. It runs on this computer.`;
    if (model.state === "damaged") return "Skills are found by their words until it is replaced.";
    return `A small model finds a skill even when a message uses other words. It is a ${size} download from Hugging Face, and your messages stay on this computer.`;
  });

  const step = $derived.by(() => {
    if (!progress) return "Starting…";
    return progress.stage === "downloading"
      ? `Downloading: ${fileSize(progress.done)} of ${fileSize(progress.total)}`
      : `Reading your skills: ${progress.done.toLocaleString("en")} of ${count(progress.total, "skill")}`;
  });

  // One button does all three, so that it keeps the focus.
  const main = $derived.by(() => {
    if (isInstalling) return { name: "Cancel", run: () => installation.cancel() };
    if (model?.state === "ready") return { name: "Remove", run: remove };
    return { name: "Install", run: () => installation.start(null) };
  });

  async function remove() {
    status.value = await api.removeModel();
    installation.failure = undefined;
    toasts.show("The model was removed. Skills are found by their words");
  }

  async function installFromFolder() {
    const folder = await api.pickFolder("Choose a model's folder");
    if (folder) await installation.start(folder);
  }

  /** The second click of a double-click would meet the opposite action. */
  const once = (action: () => unknown) => (event: MouseEvent) => {
    if (event.detail <= 1) void attempt(async () => await action());
  };
</script>

<ListRow title="Find skills by meaning" {detail} icon={Sparkles}>
  {#snippet badges()}
    {#if model?.state === "ready"}<Badge tone="accent">On</Badge>{/if}
    {#if model?.state === "damaged"}<Badge tone="warning">Damaged</Badge>{/if}
  {/snippet}
  {#snippet actions()}
    {#if !ondecline}
      <Button size="sm" variant="ghost" disabled={isInstalling} onclick={once(installFromFolder)}>
        From a folder…
      </Button>
    {:else if model?.state !== "ready"}
      <Button size="sm" variant="ghost" disabled={isInstalling} onclick={ondecline}>Not now</Button>
    {/if}
    <Button size="sm" style="width: 72px" disabled={!model} onclick={once(main.run)}>
      {main.name}
    </Button>
  {/snippet}
  {#if isInstalling}
    <Progress label="Installing the model" value={progress?.done ?? 0} max={progress?.total ?? 0} />
    <p class="muted small numeric">{step}</p>
  {:else}
    {#if failure}<Notice tone="danger">{failure}</Notice>{/if}
    {#if model?.problem}
      <Notice tone="warning" title="The model is damaged.">
        {model.problem}
        {#snippet actions()}<Button size="sm" onclick={once(remove)}>Remove</Button>{/snippet}
      </Notice>
    {/if}
  {/if}
</ListRow>
