<!-- @component The person's own remotes and their teams', how each stands, and adding one. -->
<script lang="ts">
  import Laptop from "@lucide/svelte/icons/laptop";
  import Plus from "@lucide/svelte/icons/plus";
  import Refresh from "@lucide/svelte/icons/refresh-cw";
  import Users from "@lucide/svelte/icons/users";
  import type { RemoteKind } from "../../bindings/RemoteKind";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import Notice from "../../components/Notice.svelte";
  import Page from "../../components/Page.svelte";
  import Section from "../../components/Section.svelte";
  import { holdStill } from "./holdStill";
  import RemoteRow from "./RemoteRow.svelte";
  import SetUpDialog from "./SetUpDialog.svelte";
  import { sync } from "./sync.svelte";

  const KINDS = [
    {
      kind: "mine",
      title: "My machines",
      description:
        "Your whole library stays the same on all of them. Whoever can push to the repository can change your skills.",
      icon: Laptop,
      empty: "Only this machine",
      advice:
        "Give each machine the same private repository, whether or not it has skills already.",
      action: "Set up my machines…",
    },
    {
      kind: "team",
      title: "My team",
      description:
        "Their changes wait for your approval. Yours go out only when you choose Share in a skill's menu.",
      icon: Users,
      empty: "No team yet",
      advice: "Any git repository of skill folders will do. The others need not use Mori Skills.",
      action: "Add a team…",
    },
  ] as const;

  let adding = $state<RemoteKind>();
</script>

<Page
  description="Skills sync through your own git: at start, after a change, and every five minutes."
>
  {#snippet actions()}
    <Button
      icon={Refresh}
      disabled={sync.remotes.length === 0}
      aria-disabled={sync.isAsked}
      aria-busy={sync.status.syncing}
      onclick={() => sync.now()}
    >
      Sync now
    </Button>
  {/snippet}

  <div class="kinds stack" {@attach holdStill}>
    {#each KINDS as { kind, title, description, icon, empty, advice, action } (kind)}
      {const remotes = $derived(sync.remotes.filter((remote) => remote.kind === kind))}
      <Section {title} {description}>
        {#snippet actions()}
          {#if kind === "team" && remotes.length > 0}
            <Button size="sm" icon={Plus} onclick={() => (adding = kind)}>{action}</Button>
          {/if}
        {/snippet}
        <Card>
          {#each remotes as remote (remote.name)}
            <RemoteRow {remote} {icon} />
          {:else}
            <ListRow title={empty} detail={advice} {icon}>
              {#snippet actions()}
                <Button size="sm" onclick={() => (adding = kind)}>{action}</Button>
              {/snippet}
            </ListRow>
          {/each}
        </Card>
      </Section>
    {/each}
    {#if sync.status.failure}<Notice tone="danger">{sync.status.failure}</Notice>{/if}
  </div>
</Page>

{#if adding}<SetUpDialog kind={adding} onclose={() => (adding = undefined)} />{/if}

<style>
  .kinds {
    gap: 24px;
  }
</style>
