<!-- @component What an import brought in, and why it left the rest. -->
<script lang="ts">
  import type { ImportReport } from "../../bindings/ImportReport";
  import type { Problem } from "../../bindings/Problem";
  import Button from "../../components/Button.svelte";
  import Card from "../../components/Card.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Section from "../../components/Section.svelte";
  import Gradual from "../../components/text/Gradual.svelte";
  import { count } from "../../components/wording";

  let { report, onclose }: { report: ImportReport; onclose: () => void } = $props();
  const amount = $derived(report.imported.length);
</script>

{#snippet list(title: string, problems: Problem[])}
  {#if problems.length > 0}
    <Section title="{title} ({problems.length.toLocaleString('en')})">
      <Card>
        <Gradual items={problems} batch={40}>
          {#snippet children({ path, message })}
            <div class="entry">
              <p>{message}</p>
              <code class="muted small">{path}</code>
            </div>
          {/snippet}
        </Gradual>
      </Card>
    </Section>
  {/if}
{/snippet}

<Dialog
  title={amount > 0 ? `Imported ${count(amount, "skill")}` : "Nothing was imported"}
  description={amount > 0
    ? "No agent sees an import until you approve it. The originals are untouched."
    : "The originals are untouched."}
  size="md"
  {onclose}
>
  {@render list("Could not be read", report.problems)}
  {@render list("Skipped", report.skipped)}
  {#snippet footer()}<Button variant="primary" onclick={onclose}>Done</Button>{/snippet}
</Dialog>

<style>
  .entry {
    padding: 8px 14px;
    border-bottom: 1px solid var(--line);
    overflow-wrap: anywhere;
  }
  code {
    font-size: 11px;
  }
</style>
