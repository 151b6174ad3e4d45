<!-- @component What brings a skill besides its description: examples, keywords and the named-only switch. -->
<script lang="ts" module>
  import { Preference } from "../../app/preferences.svelte";

  const fold = new Preference("skill-triggers", ["closed", "open"]);
</script>

<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import Pencil from "@lucide/svelte/icons/pencil";
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import type { Skill } from "../../bindings/Skill";
  import AskDialog from "../../components/AskDialog.svelte";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import { load } from "../../components/loader.svelte";
  import Notice from "../../components/Notice.svelte";
  import Switch from "../../components/Switch.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import ExampleList from "./ExampleList.svelte";
  import { triggersOf } from "./skills.svelte";
  import { followRecord, setKeywords, setNamedOnly } from "./teaching.svelte";

  let { skill }: { skill: Skill } = $props();
  const id = $derived(skill.id);
  let isEditingKeywords = $state(false);

  const examples = load(() => (followRecord(), api.examples(library.place, id)));
  const triggers = load(() => triggersOf(skill));
  const error = $derived(examples.error ?? triggers.error);
  const isOpen = $derived(fold.value === "open");
  const Chevron = $derived(isOpen ? ChevronDown : ChevronRight);

  const summary = $derived.by(() => {
    if (!examples.value || !triggers.value) return error;
    const { keywords, named_only } = triggers.value;
    const counts = `${count(examples.value.length, "example")} · ${count(keywords.length, "keyword")}`;
    return named_only ? `Only when you name it · ${counts}` : counts;
  });
</script>

<section aria-label="Which messages bring it">
  <button
    type="button"
    class="head row small"
    aria-expanded={isOpen}
    onclick={() => (fold.value = isOpen ? "closed" : "open")}
  >
    <Chevron size={14} aria-hidden="true" />
    <strong>Which messages bring it</strong>
    <span class="muted truncate">{summary}</span>
  </button>
  {#if isOpen && error}
    <div class="part"><Notice tone="danger">{error}</Notice></div>
  {:else if isOpen && examples.value && triggers.value}
    {const { keywords, named_only } = $derived(triggers.value)}
    <div class="part row small">
      <h3>Only when I name it</h3>
      <p class="grow muted">A message then has to ask for it by name.</p>
      <Switch
        label="Only when I name it"
        checked={named_only}
        onchange={(on) => attempt(() => setNamedOnly(skill, on))}
      />
    </div>
    <div class="part row small" role="group" aria-label="Keywords">
      <h3>Keywords</h3>
      <div class="keywords grow row wrap">
        {#each keywords as keyword, index (index)}
          <Badge>{keyword}</Badge>
        {:else}
          <span class="muted">
            Add words that you would ask with, if its description lacks them.
          </span>
        {/each}
      </div>
      <Button
        variant="ghost"
        size="sm"
        icon={Pencil}
        label="Change the keywords"
        onclick={() => (isEditingKeywords = true)}
      />
    </div>
    <div class="part"><ExampleList {skill} examples={examples.value} wanted /></div>
    <div class="part"><ExampleList {skill} examples={examples.value} wanted={false} /></div>
  {/if}
</section>

{#if isEditingKeywords}
  <AskDialog
    title="Keywords of “{skill.name}”"
    description="Separate them with commas. They are saved in the skill, as a new version."
    label="Keywords"
    rows={2}
    initial={triggers.lastRead?.keywords.join(", ")}
    action="Save"
    onsubmit={(typed) => setKeywords(skill, typed)}
    onclose={() => (isEditingKeywords = false)}
  />
{/if}

<style>
  section {
    max-width: 760px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--raised);
  }
  .head {
    gap: 6px;
    width: 100%;
    height: 32px;
    padding: 0 12px 0 9px;
    border-radius: inherit;
    white-space: nowrap;
  }
  .head[aria-expanded="true"] {
    border-radius: 10px 10px 0 0;
  }
  .head:hover {
    background: var(--hover);
  }
  .part {
    min-height: 38px;
    padding: 5px 8px 5px 12px;
    border-top: 1px solid var(--line);
  }
  h3 {
    flex: none;
  }
  .keywords {
    gap: 4px;
  }
</style>
