<!-- @component A bar that shows how much of `max` is done or used. -->
<script lang="ts">
  let { label, value, max }: { label: string; value: number; max: number } = $props();
</script>

<div role="progressbar" aria-label={label} aria-valuenow={value} aria-valuemax={max}>
  <span style:width="{max > 0 ? Math.min(100, (100 * value) / max) : 0}%"></span>
</div>

<style>
  div {
    width: 100%;
    height: 6px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--pressed);
  }
  span {
    display: block;
    height: 100%;
    border-radius: 3px;
    background: var(--accent);
  }
</style>
