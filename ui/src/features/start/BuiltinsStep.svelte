<!-- @component A switch for each kind of built-in skill, and a checkbox for each skill. -->
<script lang="ts">
  import Card from "../../components/Card.svelte";
  import Checkbox from "../../components/Checkbox.svelte";
  import ListRow from "../../components/ListRow.svelte";
  import Switch from "../../components/Switch.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { KINDS, skillsOf, turn } from "./builtins";
</script>

<Card>
  {#each KINDS as kind (kind.title)}
    {const skills = $derived(skillsOf(kind))}
    <ListRow title={kind.title} icon={kind.icon}>
      {#snippet actions()}
        <Switch
          label={kind.title}
          checked={skills.some(({ enabled }) => enabled)}
          disabled={skills.length === 0}
          onchange={(on) => attempt(() => turn(skills, on))}
        />
      {/snippet}
      <div class="skills">
        {#each skills as skill (skill.id)}
          <span class="row" title={skill.description}>
            <Checkbox checked={skill.enabled} onchange={(on) => attempt(() => turn([skill], on))}>
              {skill.name}
            </Checkbox>
          </span>
        {/each}
      </div>
    </ListRow>
  {/each}
</Card>

<style>
  .skills {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 6px 12px;
    margin: -10px 0 0 44px;
    color: var(--text-soft);
    font-size: 13px;
  }
</style>
