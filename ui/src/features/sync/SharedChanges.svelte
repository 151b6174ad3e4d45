<!-- @component What sharing one skill would change in the team's repository. -->
<script lang="ts">
  import type { SharePreview } from "../../bindings/SharePreview";
  import DiffView from "../../components/diff/DiffView.svelte";
  import Notice from "../../components/Notice.svelte";
  import Section from "../../components/Section.svelte";

  let { skill }: { skill: SharePreview } = $props();

  const remarks = $derived(
    skill.secrets.flatMap(({ file: path, diff_line: line, message }) =>
      line === null ? [] : { path, line, message },
    ),
  );
</script>

<Section title="{skill.folder}/">
  {#each skill.warnings as warning, index (index)}<Notice>{warning}</Notice>{/each}
  <DiffView diff={skill.diff} before="The team has" after="The team gets" {remarks} />
</Section>
