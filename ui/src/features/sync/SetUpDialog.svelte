<!-- @component Adds a remote and syncs with it, in one step. If that fails, nothing is added. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { RemoteKind } from "../../bindings/RemoteKind";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Field from "../../components/Field.svelte";
  import { leftText } from "../../components/leftText";
  import Notice from "../../components/Notice.svelte";
  import { messageOf, toasts } from "../../components/toasts.svelte";
  import Prose from "../agents/Prose.svelte";
  import { sync } from "./sync.svelte";
  import { carried, freeName } from "./wording";

  let { kind, onclose }: { kind: RemoteKind; onclose: () => void } = $props();

  // svelte-ignore state_referenced_locally
  const isMine = kind === "mine";
  const suggested = freeName(isMine ? "home" : "team", sync.remotes);
  const left = leftText<{ url: string; folder: string; name: string }>(`set up ${suggested}`);
  const typed = $state(left.text ?? { url: "", folder: "", name: suggested });
  const job = new AbortController();
  let isBusy = $state(false);
  let failure = $state<string>();

  onDestroy(() => job.abort());

  async function submit() {
    const [url, name] = [typed.url.trim(), typed.name.trim() || suggested];
    if (isBusy || !url) return;
    const [close, { signal }] = [onclose, job];
    isBusy = true;
    try {
      const report = await (isMine
        ? api.addOwnRemote(name, url, { signal })
        : api.addTeamRemote(library.place, name, url, typed.folder.trim() || null, { signal }));
      const done = isMine ? "This machine now syncs" : `Added “${name}”`;
      toasts.show([done, carried(report)].filter(Boolean).join(". "));
      left.drop();
      if (!signal.aborted) close();
    } catch (error) {
      failure = messageOf(error);
    }
    isBusy = false;
  }

  function leave() {
    left.keep({ ...typed });
    onclose();
  }

  function cancel() {
    left.drop();
    onclose();
  }
</script>

<Dialog
  title={isMine ? "Set up my machines" : "Add a team"}
  description={isMine
    ? "Give an empty private repository, or the one that your other machine uses. The skills here and there are joined, and none is deleted."
    : `Their skills arrive in ${library.workspace?.name ?? "this workspace"} and wait for your approval. Nothing of yours is sent until you share it.`}
  onclose={leave}
  onsubmit={submit}
>
  <Field
    label="Repository"
    placeholder={isMine ? "git@example.com:me/my-skills.git" : "acme/skills"}
    hint="A git address, owner/repo on GitHub, or a folder. Your own git login is used."
    bind:value={typed.url}
  />
  {#if isMine}
    <Notice tone="warning" title="Whoever can push to this repository can change your skills.">
      Their changes reach your agents without your approval. Whoever can read it sees your skills,
      lessons, playbooks and facts.
    </Notice>
  {:else}
    <Field
      label="Folder (optional)"
      placeholder="skills"
      hint="Where the skills are in the repository. Without it, all of them are found."
      bind:value={typed.folder}
    />
    <Field label="Name" placeholder={suggested} bind:value={typed.name} />
  {/if}
  {#if failure}
    <Notice tone="danger" title="It was not set up."><Prose text={failure} /></Notice>
  {/if}
  {#snippet footer()}
    <p class="grow muted small" aria-live="polite">{isBusy ? "Syncing…" : ""}</p>
    <Button onclick={cancel}>Cancel</Button>
    <Button variant="primary" type="submit" disabled={!typed.url.trim()} aria-disabled={isBusy}>
      {isMine ? "Start syncing" : "Add and sync"}
    </Button>
  {/snippet}
</Dialog>
