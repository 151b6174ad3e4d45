<!-- @component One event, which expands to its diff. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import { navigation } from "../../app/navigation.svelte";
  import type { ActivityEntry } from "../../bindings/ActivityEntry";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import DiffView from "../../components/diff/DiffView.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import { authorName, dateTime } from "../../components/wording";
  import { wordingOf } from "./wording";

  interface Props {
    entry: ActivityEntry;
    /** Whether the Skills page has a skill or proposal of its id. */
    isListed: boolean;
    open: boolean;
    ontoggle: () => void;
  }

  let { entry, isListed, open, ontoggle }: Props = $props();

  const { icon: Glyph, tone, verb, aside } = $derived(wordingOf(entry));
  const who = $derived(authorName(entry.by));
  const version = $derived(entry.action === "proposed" ? undefined : entry.version);
  const diff = load(() => (open ? api.activityDiff(library.place, entry.position) : undefined));
</script>

<article class={{ open }} aria-label="{who} {verb} {entry.skill}">
  <div class="head row">
    <span class={["glyph", tone]}><Glyph size={14} aria-hidden="true" /></span>
    <p class="grow">
      <span class="deed truncate"><span class="who">{who}</span> {verb}</span>
      {#if isListed}
        <button
          type="button"
          class="link truncate"
          title={entry.skill}
          onclick={() => navigation.showSkill(entry.skill)}
        >
          {entry.skill}
        </button>
      {:else}
        <span class="who truncate">{entry.skill}</span>
      {/if}
      {#if aside}<span class="aside muted small truncate" title={aside}>{aside}</span>{/if}
    </p>
    {#if version}<Badge tone="outline" title="Version">{version}</Badge>{/if}
    <time class="muted small numeric" datetime={entry.at} title={dateTime(entry.at)}>
      {new Date(entry.at).toLocaleTimeString(undefined, { timeStyle: "short" })}
    </time>
    <span class="opener">
      {#if entry.has_diff}
        <Button
          size="sm"
          variant="ghost"
          icon={open ? ChevronDown : ChevronRight}
          aria-expanded={open}
          onclick={ontoggle}
        >
          Diff
        </Button>
      {/if}
    </span>
  </div>
  {#if diff.error}
    <div class="diff"><Notice tone="warning">{diff.error}</Notice></div>
  {:else if diff.value}
    <div class="diff">
      <DiffView diff={diff.value} before={entry.previous} after={version ?? "Proposed"} />
    </div>
  {/if}
</article>

<style>
  article {
    border-bottom: 1px solid var(--line);
  }
  .open {
    background: var(--raised);
    box-shadow: inset 2px 0 var(--accent);
  }
  .head {
    gap: 10px;
    height: 42px;
    padding: 0 calc(var(--gutter) - 8px) 0 var(--gutter);
  }
  .glyph {
    display: grid;
    flex: none;
    place-content: center;
    width: 24px;
    height: 24px;
    border-radius: 50%;
    background: var(--hover);
    color: var(--text-soft);
  }
  .accent {
    background: var(--accent-tint);
    color: var(--accent);
  }
  .danger {
    background: var(--danger-tint);
    color: var(--danger);
  }
  .warning {
    background: var(--warning-tint);
    color: var(--warning);
  }
  .plum {
    background: var(--plum-tint);
    color: var(--plum);
  }
  /* A button in a line of text is hidden whole, not shortened, when the line is cut. */
  p {
    display: flex;
    gap: 0.3em;
    align-items: baseline;
    padding: 4px 0;
    color: var(--text-soft);
  }
  .deed {
    flex: none;
    max-width: 70%;
  }
  .who {
    color: var(--text);
    font-weight: 550;
  }
  .aside {
    flex: 1 1 0;
    margin-left: 4px;
  }
  time {
    min-width: 60px;
    text-align: end;
    white-space: nowrap;
  }
  .opener {
    display: flex;
    flex: none;
    width: 62px;
  }
  .diff {
    padding: 2px var(--gutter) 16px;
  }
</style>
