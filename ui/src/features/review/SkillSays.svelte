<!-- @component A pending skill for reading: when it is used, its procedure, and then its frontmatter. -->
<script lang="ts">
  import type { Review } from "../../bindings/Review";
  import Markdown from "../../components/text/Markdown.svelte";
  import Revealed from "../../components/text/Revealed.svelte";
  import SourceView from "../../components/text/SourceView.svelte";

  const USUAL_FIELDS = ["name", "description", "version", "metadata"];

  let { review, onexact }: { review: Review; onexact: () => void } = $props();
  const { item, contents } = $derived(review);
  const otherFields = $derived(
    (contents.frontmatter.match(/^[^\s#:-][^:\n]*(?=:)/gm) ?? []).filter(
      (field) => !USUAL_FIELDS.includes(field),
    ),
  );
</script>

<div class="trigger">
  <h4 class="eyebrow">When to use it</h4>
  <p><Revealed text={item.description} /></p>
  {#if otherFields.length > 0}
    <p class="muted small">
      It also sets
      <button type="button" class="link" onclick={onexact}>
        <Revealed text={otherFields.join(", ")} />
      </button>
    </p>
  {/if}
</div>
<Markdown text={contents.body} reveal />
<h4 class="eyebrow">Frontmatter</h4>
<div class="frontmatter"><SourceView text={contents.frontmatter} markdown /></div>

<style>
  .trigger {
    display: grid;
    gap: 2px;
    max-width: 760px;
    padding-bottom: 12px;
    border-bottom: 1px solid var(--line);
    overflow-wrap: anywhere;
  }
  .frontmatter {
    margin-top: -6px;
    padding: 6px 0;
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
