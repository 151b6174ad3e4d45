<!-- @component Previews a folder, a file or a git repository. -->
<script lang="ts">
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import GitBranch from "@lucide/svelte/icons/git-branch";
  import { pickFile, pickFolder } from "../../api";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import Field from "../../components/Field.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import Notice from "../../components/Notice.svelte";
  import { attempt, messageOf } from "../../components/toasts.svelte";
  import { importer } from "./importer.svelte";

  let address = $state("");
  let subfolder = $state("");
  let failure = $state<string>();

  const open = (pick: () => Promise<string | null>) =>
    attempt(async () => {
      const path = await pick();
      if (path) await importer.preview({ kind: "path", path }, path);
    });

  async function fetch(event: SubmitEvent) {
    event.preventDefault();
    failure = undefined;
    try {
      await importer.preview({ kind: "git", address, subfolder }, `${address} ${subfolder}`);
    } catch (error) {
      failure = messageOf(error);
    }
  }
</script>

<Card>
  <ListRow
    icon={FolderOpen}
    title="A folder, zip or file"
    detail="Or drop one anywhere on this window to import all of it."
  >
    {#snippet actions()}
      <Button size="sm" onclick={() => open(() => pickFolder("Import skills"))}>Folder…</Button>
      <Button
        size="sm"
        onclick={() => open(() => pickFile("Import skills", ["zip", "skill", "md"]))}
      >
        Zip or file…
      </Button>
    {/snippet}
  </ListRow>
  <ListRow
    icon={GitBranch}
    title="A git repository"
    detail="Fetched with your own git, so private repositories work too."
  >
    <form onsubmit={fetch}>
      <Field
        label="Repository"
        placeholder="owner/repo, owner/repo#branch or a git URL"
        bind:value={address}
      />
      <Field label="Subfolder" placeholder="Optional" bind:value={subfolder} />
      <Button type="submit" disabled={!address.trim()}>Fetch…</Button>
    </form>
    {#if failure}<Notice tone="danger">{failure}</Notice>{/if}
  </ListRow>
</Card>

<style>
  form {
    display: grid;
    grid-template-columns: 5fr 2fr auto;
    align-items: end;
    gap: 8px;
  }
</style>
