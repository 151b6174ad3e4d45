<!-- @component What an export wrote, what it moved, and what it could not fit. -->
<script lang="ts">
  import * as api from "../../api";
  import type { ExportReport } from "../../bindings/ExportReport";
  import Badge from "../../components/Badge.svelte";
  import Button from "../../components/Button.svelte";
  import Dialog from "../../components/Dialog.svelte";
  import { groupBy } from "../../components/groupBy";
  import Notice from "../../components/Notice.svelte";
  import Section from "../../components/Section.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { count } from "../../components/wording";
  import Findings from "./Findings.svelte";

  let { report, to, onclose }: { report: ExportReport; to: string; onclose: () => void } = $props();

  const { exported, problems } = $derived(report);
  const moved = $derived.by(() => {
    const keys = exported.flatMap((skill) => skill.moved);
    return [...groupBy(keys, (key) => key)].toSorted((a, b) => b[1].length - a[1].length);
  });
  const unfit = $derived(
    exported.flatMap(({ id, unfit }) => unfit.map((sentence): [string, string] => [id, sentence])),
  );
</script>

<Dialog
  title={exported.length ? `Exported ${count(exported.length, "skill")}` : "Nothing was exported"}
  description={to}
  size="md"
  {onclose}
>
  {#if problems.length > 0}
    <Notice tone="warning" title="{count(problems.length, 'skill')} could not be exported">
      <Findings findings={problems.map(({ id, path, message }) => [id ?? path, message])} />
    </Notice>
  {/if}
  {#if unfit.length > 0}
    <Section title="What did not fit the format"><Findings findings={unfit} /></Section>
  {/if}
  {#if moved.length > 0}
    <Section title="Moved under metadata" description="The procedures are as you wrote them.">
      <div class="row wrap">
        {#each moved as [key, uses] (key)}
          <Badge>{key} · {uses.length.toLocaleString("en")}</Badge>
        {/each}
      </div>
    </Section>
  {:else if exported.length > 0 && unfit.length === 0}
    <p class="muted">Nothing had to be changed to fit the format.</p>
  {/if}
  {#snippet footer()}
    {#if exported.length > 0}
      <Button onclick={() => attempt(() => api.reveal(to))}>Show in folder</Button>
    {/if}
    <Button variant="primary" onclick={onclose}>Done</Button>
  {/snippet}
</Dialog>
