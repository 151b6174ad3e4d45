<!-- @component The view that was navigated to. If it fails, the rest of the window lives on. -->
<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import Button from "../components/Button.svelte";
  import EmptyState from "../components/EmptyState.svelte";
  import { load } from "../components/loader.svelte";
  import { messageOf } from "../components/toasts.svelte";
  import SkillsView from "../features/skills/SkillsView.svelte";
  import { progress } from "../features/start/progress.svelte";
  import { navigation } from "./navigation.svelte";
  import TabbedTitle from "./TabbedTitle.svelte";
  import { entryOf, VIEWS } from "./views";

  progress.openIfDue();

  const loaded = load(() => {
    const view = VIEWS.find(({ id }) => id === navigation.view);
    return view?.load?.().then((module) => ({ View: module.default, entry: entryOf(view.id) }));
  });
  const View = $derived(loaded.value?.View ?? SkillsView);
  const entry = $derived(loaded.error ? navigation.entry : loaded.value?.entry);
  // Until a view has loaded the one before stays, but after a switch of workspace there is none.
  let hasShown = $state(false);
  $effect.pre(() => {
    if (navigation.view === "skills" || loaded.value) hasShown = true;
  });
</script>

{#snippet failed(error: unknown, retry: () => void)}
  <EmptyState
    icon={CircleAlert}
    title="This view could not be shown"
    description="Your skills and unsaved text are safe. {messageOf(error)}"
  >
    <Button variant="primary" onclick={retry}>Try again</Button>
  </EmptyState>
{/snippet}

{#if entry && entry.views.length > 1}
  <!-- It outlasts the views below it, so that a tab keeps the focus. -->
  <TabbedTitle
    title={entry.label}
    tabs={entry.views.flatMap((id) => VIEWS.filter((view) => view.id === id))}
    bind:value={() => navigation.view, (view) => navigation.go(view)}
  />
{/if}
{#if loaded.error}
  {@render failed(loaded.error, loaded.reload)}
{:else if hasShown}
  {#key View}<svelte:boundary {failed}><View /></svelte:boundary>{/key}
{/if}
