<!-- @component One agent's folder: whether it is kept published, and the copies that need a look. -->
<script lang="ts">
  import Folder from "@lucide/svelte/icons/folder";
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import FolderSync from "@lucide/svelte/icons/folder-sync";
  import * as api from "../../api";
  import { navigation } from "../../app/navigation.svelte";
  import { shortPath } from "../../app/paths";
  import type { Publication } from "../../bindings/Publication";
  import type { PublishAgent } from "../../bindings/PublishAgent";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import Notice from "../../components/Notice.svelte";
  import Switch from "../../components/Switch.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import Findings from "./Findings.svelte";

  interface Props {
    agent: PublishAgent;
    project: string | null;
    publication?: Publication;
    busy: boolean;
    onchange: (on: boolean) => void;
  }

  let { agent, project, publication, busy, onchange }: Props = $props();

  const BADGES = {
    connected: { tone: "info", text: "Already connected" },
    shared: { tone: "info", text: "Shared folder" },
    withheld: { tone: "warning", text: "Paused" },
    failed: { tone: "danger", text: "Not published" },
  } as const;

  const edited = $derived(publication?.edited ?? []);
  const problems = $derived(publication?.problems ?? []);
  const isOn = $derived(publication !== undefined && publication.state !== "stopped");
  const folder = $derived(publication?.folder ?? (project === null ? agent.folder : undefined));
  const detail = $derived(publication?.explanation ?? (folder && shortPath(folder)));
</script>

<ListRow title={agent.name} {detail} icon={isOn ? FolderSync : Folder}>
  {#snippet badges()}
    {#if busy}
      <Badge>Working…</Badge>
    {:else if publication?.state === "published"}
      <Badge tone="accent">{count(publication.copies, "skill")}</Badge>
    {:else if publication && publication.state !== "stopped"}
      <Badge tone={BADGES[publication.state].tone}>{BADGES[publication.state].text}</Badge>
    {/if}
  {/snippet}
  {#snippet actions()}
    {#if folder && publication?.copies}
      <Button
        variant="ghost"
        size="sm"
        icon={FolderOpen}
        label="Show the folder"
        onclick={() => attempt(() => api.reveal(folder))}
      />
    {/if}
    <Switch label="Keep published for {agent.name}" checked={isOn} disabled={busy} {onchange} />
  {/snippet}

  {#if edited.length > 0}
    <Notice>
      {edited.length === 1
        ? `The copy of “${edited.join()}” was edited in the agent’s folder. It stays as it is until you decide.`
        : `${count(edited.length, "copy", "copies")} were edited in the agent’s folder. They stay as they are until you decide.`}
      {#snippet actions()}
        <Button size="sm" onclick={() => navigation.showPending(edited[0])}>Review</Button>
      {/snippet}
    </Notice>
  {/if}
  {#if problems.length > 0}
    <Notice
      tone="warning"
      title="{count(problems.length, 'skill is', 'skills are')} not up to date here."
    >
      <Findings findings={problems.map(({ id, path, message }) => [id ?? path, message])} />
    </Notice>
  {/if}
</ListRow>
