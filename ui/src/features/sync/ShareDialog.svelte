<!-- @component Shows what a team would get, with any secret in it, and sends exactly that. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { Remote } from "../../bindings/Remote";
  import type { Skill } from "../../bindings/Skill";
  import Button from "../../components/Button.svelte";
  import Checkbox from "../../components/Checkbox.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import Tabs from "../../components/Tabs.svelte";
  import Gradual from "../../components/text/Gradual.svelte";
  import Revealed from "../../components/text/Revealed.svelte";
  import { messageOf, toasts } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import Prose from "../agents/Prose.svelte";
  import SharedChanges from "./SharedChanges.svelte";

  let { skills, team, onclose }: { skills: Skill[]; team: Remote; onclose: () => void } = $props();

  const { place } = library;
  const ids = $derived(skills.map(({ id }) => id));
  const job = new AbortController();
  const preview = load(() => api.previewShare(place, ids, team.name, { signal: job.signal }));
  const changed = $derived(preview.value?.filter(({ diff }) => diff.files.length > 0) ?? []);
  const same = $derived((preview.value?.length ?? 0) - changed.length);
  const secrets = $derived(
    changed.flatMap(({ id, secrets }) => secrets.map((note) => ({ id, ...note }))),
  );
  const what = $derived(named(ids));

  let target = $state<"main" | "request">("main");
  // svelte-ignore state_referenced_locally
  let branch = $state(`share/${ids.length === 1 ? ids[0] : new Date().toISOString().slice(0, 10)}`);
  /** The preview whose secrets the person has let pass. */
  let allowed = $state.raw<unknown>();
  let isBusy = $state(false);
  let failure = $state<{ title: string; message: string }>();
  let isOpen = true;

  onDestroy(() => {
    isOpen = false;
    job.abort();
  });

  const isAllowed = $derived(allowed === preview.value);
  const isReady = $derived(
    changed.length > 0 &&
      (secrets.length === 0 || isAllowed) &&
      (target === "main" || branch.trim() !== ""),
  );

  function named(some: string[]) {
    const only = some.length === 1 && skills.find(({ id }) => id === some[0]);
    return only ? `“${only.name}”` : count(some.length, "skill");
  }

  function fail(title: string, message: string) {
    if (isOpen) failure = { title, message };
    else toasts.fail(`${title} ${message}`);
  }

  async function share() {
    if (isBusy || !isReady) return;
    const [close, { name }] = [onclose, team];
    const shown = changed.map(({ id, revision }) => ({ id, revision }));
    const to = target === "request" ? branch.trim() : null;
    const shared = named(shown.map(({ id }) => id));
    [isBusy, failure] = [true, undefined];
    try {
      const { sent, problems } = await api.share(place, shown, name, to);
      const unsent = shown.filter(({ id }) => !sent.some((it) => it.id === id));
      const isAbout = (path: string) =>
        path === name || unsent.some(({ id }) => path === `${name}: ${id}`);
      const problem = unsent.length > 0 && problems.find(({ path }) => isAbout(path));
      if (problem) {
        // A remote's own trouble leaves the skills queued. A skill's trouble does not.
        const title =
          problem.path === name ? "Not sent yet. Each sync tries again." : `${problem.path}:`;
        fail(title, problem.message);
      } else {
        toasts.show(
          to
            ? `Sent ${shared} to the branch ${to}. Open a pull request from it`
            : `Shared ${shared} with ${name}`,
        );
        if (isOpen) close();
      }
    } catch (error) {
      const kind = error instanceof api.ApiError && error.kind;
      if (kind !== "cancelled") fail("Nothing was sent.", messageOf(error));
      if (kind === "conflict") {
        preview.value = undefined;
        preview.reload();
      }
    }
    isBusy = false;
  }
</script>

<Dialog
  title="Share {what} with {team.name}"
  description="Everyone who can read {team.url} gets exactly this. Later edits stay here until you share again."
  size="lg"
  {onclose}
  onsubmit={share}
>
  <div class="frame stack">
    {#if failure}
      <Notice tone="danger" title={failure.title}><Prose text={failure.message} /></Notice>
    {/if}
    <div class="preview stack">
      {#if preview.error}
        <Notice tone="danger"><Prose text={preview.error} /></Notice>
      {:else if !preview.value}
        <p class="muted">Comparing with what the team has…</p>
      {:else}
        {#if secrets.length > 0}
          <Notice
            tone="warning"
            title="This holds what looks like {count(secrets.length, 'secret')}."
          >
            Once pushed, a secret stays in the repository's history.
            <ul>
              {#each secrets as { id, file, excerpt }, index (index)}
                <li><Revealed text="{id}/{file}" />: <code><Revealed text={excerpt} /></code></li>
              {/each}
            </ul>
            <Checkbox
              checked={isAllowed}
              onchange={(allows) => (allowed = allows ? preview.value : undefined)}
            >
              I have looked, and the team may see this
            </Checkbox>
          </Notice>
        {/if}
        {#if same > 0}
          <Notice>
            {changed.length === 0
              ? "The team has this already, so there is nothing to send."
              : `The team already has ${same.toLocaleString("en")} of these unchanged.`}
          </Notice>
        {/if}
        <Gradual items={changed} batch={5}>
          {#snippet children(skill)}<SharedChanges {skill} />{/snippet}
        </Gradual>
      {/if}
    </div>
  </div>
  {#snippet footer()}
    <Tabs
      label="Send to"
      bind:value={target}
      tabs={[
        { id: "main", label: `To ${team.branch ?? "the team's branch"}` },
        { id: "request", label: "For a pull request" },
      ]}
    />
    <div class="grow">
      {#if target === "request"}
        <input class="input" aria-label="New branch" autocomplete="off" bind:value={branch} />
      {/if}
    </div>
    <Button style="width: 72px" onclick={onclose}>{isBusy || failure ? "Close" : "Cancel"}</Button>
    <Button
      variant="primary"
      type="submit"
      style="width: 88px"
      disabled={!isReady}
      aria-disabled={isBusy}
    >
      {isBusy ? "Sending…" : "Share"}
    </Button>
  {/snippet}
</Dialog>

<style>
  /* Of one height whatever it holds, so that the buttons never move. */
  .frame {
    height: min(520px, 84vh - 180px);
  }
  .preview {
    flex: 1;
    overflow-y: auto;
  }
  .preview > :global(*) {
    flex: none;
  }
  ul {
    margin: 6px 0 8px;
    padding-left: 18px;
  }
  input {
    max-width: 280px;
    min-height: 30px;
    padding-block: 3px;
  }
</style>
