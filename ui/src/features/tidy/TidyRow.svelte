<!-- @component A skill with the figures to judge it by, and a box to tick. -->
<script lang="ts">
  import { navigation } from "../../app/navigation.svelte";
  import type { Skill } from "../../bindings/Skill";
  import Badge from "../../components/Badge.svelte";
  import Checkbox from "../../components/Checkbox.svelte";
  import SourceBadge from "../../components/SourceBadge.svelte";
  import { count } from "../../components/wording";
  import { noUse } from "../routes/wording";

  interface Props {
    skill: Skill;
    checked: boolean;
    /** `extend` is true when Shift was held. */
    ontick: (extend: boolean) => void;
  }

  let { skill, checked, ontick }: Props = $props();

  const usage = $derived(
    skill.use_count + skill.injections === 0
      ? noUse(skill)
      : `${count(skill.use_count, "use")}, ${count(skill.injections, "injection")}`,
  );
</script>

<article class={["row", { checked }]} aria-label={skill.name}>
  <Checkbox label="Select {skill.name}" {checked} onchange={(_, extend) => ontick(extend)} />
  <div class="grow">
    <div class="row">
      <button
        type="button"
        class="name truncate"
        title="Open {skill.id}"
        onclick={() => navigation.showSkill(skill.id)}
      >
        {skill.name}
      </button>
      {#if !skill.enabled}<Badge>Off</Badge>{/if}
    </div>
    <p class="muted small truncate">{skill.description}</p>
  </div>
  <span class="source"><SourceBadge source={skill.source} /></span>
  <div class="figures small numeric">
    <p>{skill.idle_days === null ? "Age unknown" : `Idle ${count(skill.idle_days, "day")}`}</p>
    <p class="muted truncate">{usage}</p>
  </div>
</article>

<style>
  article {
    gap: 14px;
    height: 56px;
    padding: 0 var(--gutter);
  }
  article:hover {
    background: var(--hover);
  }
  article.checked {
    background: var(--accent-tint);
  }
  .name {
    border-radius: 2px;
    font-weight: 560;
  }
  .name:hover {
    text-decoration: underline;
  }
  .source {
    display: flex;
    max-width: 130px;
  }
  .figures {
    flex: none;
    width: 150px;
    text-align: end;
  }
</style>
