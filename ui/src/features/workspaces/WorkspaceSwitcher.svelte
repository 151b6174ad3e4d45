<!-- @component Names the workspace on screen, and opens the menu of the others. -->
<script lang="ts">
  import ChevronsUpDown from "@lucide/svelte/icons/chevrons-up-down";
  import Plus from "@lucide/svelte/icons/plus";
  import Settings from "@lucide/svelte/icons/settings-2";
  import Trees from "@lucide/svelte/icons/trees";
  import { library, samePlace } from "../../app/library.svelte";
  import { navigation } from "../../app/navigation.svelte";
  import { shortcuts } from "../../app/shortcuts";
  import Menu, { type MenuItem } from "../../components/Menu.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import NewWorkspaceDialog from "./NewWorkspaceDialog.svelte";

  let button = $state<HTMLElement>();
  let creating = $state(false);

  const items: MenuItem[] = $derived([
    ...(library.overview?.profiles ?? []).flatMap((profile) => [
      { heading: `${profile.name} profile` },
      ...library.workspaces
        .filter(({ place }) => place.profile === profile.id)
        .map(({ name, place }) => ({
          label: name,
          checked: samePlace(place, library.place),
          run: () => attempt(() => library.switchTo(place)),
        })),
    ]),
    "separator",
    { label: "New workspace…", icon: Plus, run: () => (creating = true) },
    { label: "Workspaces and profiles", icon: Settings, run: () => navigation.go("workspaces") },
  ]);
</script>

<svelte:window onkeydown={shortcuts({ workspace: () => button?.click() })} />

<Menu label="Workspaces" {items}>
  {#snippet trigger(opener)}
    <button
      type="button"
      class="row"
      aria-label="Workspace: {library.workspace?.name}"
      bind:this={button}
      {...opener}
    >
      <span class="mark"><Trees size={17} aria-hidden="true" /></span>
      <span class="grow">
        <strong class="truncate">{library.workspace?.name}</strong>
        <small class="muted truncate">{library.workspace?.profileName} profile</small>
      </span>
      <ChevronsUpDown size={14} aria-hidden="true" />
    </button>
  {/snippet}
</Menu>
{#if creating}
  <NewWorkspaceDialog profile={library.place.profile} onclose={() => (creating = false)} />
{/if}

<style>
  button {
    gap: 9px;
    margin-top: -6px;
    padding: 5px 8px 5px 4px;
    border-radius: var(--radius);
    color: var(--text-muted);
  }
  button:hover,
  button[aria-expanded="true"] {
    background: var(--hover);
  }
  .mark {
    display: grid;
    flex: none;
    place-content: center;
    width: 29px;
    height: 29px;
    border-radius: var(--radius);
    background: linear-gradient(160deg, var(--accent-fill), #14472e);
    color: var(--on-accent);
  }
  strong,
  small {
    display: block;
    line-height: 1.25;
  }
  strong {
    color: var(--text);
  }
  small {
    font-size: var(--text-xs);
  }
</style>
