<!-- @component What the agent has done so far, the latest step last. -->
<script lang="ts">
  import Ban from "@lucide/svelte/icons/ban";
  import FileText from "@lucide/svelte/icons/file-text";
  import Globe from "@lucide/svelte/icons/globe";
  import Loader from "@lucide/svelte/icons/loader-circle";
  import PenLine from "@lucide/svelte/icons/pen-line";
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";
  import Sprout from "@lucide/svelte/icons/sprout";
  import type { LearnStep } from "../../bindings/LearnStep";
  import type { StepKind } from "../../bindings/StepKind";
  import type { Icon } from "../../components/icon";

  let { agent, steps }: { agent: string; steps: LearnStep[] } = $props();

  const KINDS: Record<StepKind, [string, Icon]> = {
    reading: ["Reading", FileText],
    researching: ["Researching", Globe],
    checking: ["Checking your skills", Sprout],
    drafting: ["Drafting", PenLine],
    trying: ["Asked for another tool", Ban],
    retrying: ["Trying again", RefreshCw],
  };

  function followTheEnd(list: HTMLElement) {
    void steps;
    list.scrollTop = list.scrollHeight;
  }
</script>

<ol class="small" aria-label="Steps" aria-live="polite" {@attach followTheEnd}>
  {#each steps as { kind, subject }, index (index)}
    {const [label, Glyph] = $derived(KINDS[kind])}
    <li class="row">
      <Glyph size={14} aria-hidden="true" />
      <span class="label">{label}</span>
      <span class="muted truncate" title={subject}>{subject}</span>
    </li>
  {/each}
  <li class="row working">
    <Loader size={14} aria-hidden="true" />
    <span class="label">{agent} is working…</span>
  </li>
</ol>

<style>
  ol {
    height: 190px;
    padding: 8px 12px;
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--sunken);
    color: var(--text-soft);
  }
  li {
    height: 26px;
  }
  .label {
    flex: none;
    font-weight: 520;
  }
  .working {
    color: var(--accent);
  }
  @media (prefers-reduced-motion: no-preference) {
    .working :global(svg) {
      animation: turn 1.2s steps(12) infinite;
    }
  }
  @keyframes turn {
    to {
      rotate: 1turn;
    }
  }
</style>
