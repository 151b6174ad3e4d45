<!-- @component The choices that hold for the whole window and library. -->
<script lang="ts">
  import Compass from "@lucide/svelte/icons/compass";
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import Gauge from "@lucide/svelte/icons/gauge";
  import Keyboard from "@lucide/svelte/icons/keyboard";
  import Layers from "@lucide/svelte/icons/layers";
  import SunMoon from "@lucide/svelte/icons/sun-moon";
  import Unplug from "@lucide/svelte/icons/unplug";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import { navigation } from "../../app/navigation.svelte";
  import { shortPath } from "../../app/paths";
  import { theme } from "../../app/preferences.svelte";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import Page from "../../components/Page.svelte";
  import Section from "../../components/Section.svelte";
  import Tabs from "../../components/Tabs.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import { progress } from "../start/progress.svelte";
  import BudgetField from "./BudgetField.svelte";
  import HoldRow from "./HoldRow.svelte";
  import ModelRow from "./ModelRow.svelte";
  import SharedFolderRow from "./SharedFolderRow.svelte";
  import UninstallDialog from "./UninstallDialog.svelte";

  let isLeaving = $state(false);
  const { profiles = [], home = "" } = $derived({ ...library.overview });
</script>

<Page title="Settings">
  <Section title="Window">
    <Card>
      <ListRow title="Theme" detail="Light, dark, or the same as your system." icon={SunMoon}>
        {#snippet actions()}
          <Tabs
            label="Theme"
            bind:value={theme.value}
            tabs={[
              { id: "system", label: "System" },
              { id: "light", label: "Light" },
              { id: "dark", label: "Dark" },
            ]}
          />
        {/snippet}
      </ListRow>
      <ListRow
        title="Get started"
        detail="Import your skills, choose built-ins, connect an agent and try a message."
        icon={Compass}
      >
        {#snippet actions()}
          <Button size="sm" label="Open Get started" onclick={() => progress.open()}>Open</Button>
        {/snippet}
      </ListRow>
      <ListRow title="Keyboard shortcuts" detail="Press ? to see them anywhere." icon={Keyboard}>
        {#snippet actions()}
          <Button size="sm" onclick={() => (navigation.showsShortcuts = true)}>Show</Button>
        {/snippet}
      </ListRow>
    </Card>
  </Section>

  <Section title="Agents">
    <Card>
      <ListRow
        title="Budget for each message"
        detail="The most text that is sent with one message, in every workspace. If a skill is too long, the agent gets its file’s path."
        icon={Gauge}
      >
        {#snippet actions()}<BudgetField />{/snippet}
      </ListRow>
      <HoldRow />
      <ModelRow />
    </Card>
  </Section>

  <Section title="Library" description="Plain files, which you can back up or keep in git.">
    <Card>
      <ListRow title="Library folder" detail={shortPath(home)} icon={FolderOpen}>
        {#snippet actions()}
          <Button size="sm" onclick={() => attempt(() => api.reveal(home))}>Show in folder</Button>
        {/snippet}
      </ListRow>
      <SharedFolderRow />
      <ListRow
        title="Workspaces and profiles"
        detail="{count(library.workspaces.length, 'workspace')} in {count(
          profiles.length,
          'profile',
        )}."
        icon={Layers}
      >
        {#snippet actions()}
          <Button size="sm" onclick={() => navigation.go("workspaces")}>Manage</Button>
        {/snippet}
      </ListRow>
    </Card>
  </Section>

  <Section title="Leaving">
    <Card>
      <ListRow
        title="Uninstall from your agents"
        detail="Disconnects them, restores their settings and moves their skills back. Your library stays."
        icon={Unplug}
      >
        {#snippet actions()}
          <Button size="sm" onclick={() => (isLeaving = true)}>Uninstall…</Button>
        {/snippet}
      </ListRow>
    </Card>
  </Section>
</Page>

{#if isLeaving}<UninstallDialog onclose={() => (isLeaving = false)} />{/if}
