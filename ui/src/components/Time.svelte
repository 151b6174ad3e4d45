<!-- @component A moment as "3 days ago", with the full date as its tooltip. -->
<script lang="ts" module>
  // Refreshed when the person returns to the window, so that no timer runs while it is idle.
  let now = $state(Date.now());
  addEventListener("focus", () => (now = Date.now()));
</script>

<script lang="ts">
  import { ago, dateTime } from "./wording";

  let { at }: { at: string } = $props();
  let pointedAt = $state(false);
</script>

<time
  datetime={at}
  title={pointedAt ? dateTime(at) : undefined}
  onpointerenter={() => (pointedAt = true)}
>
  {ago(at, Math.max(now, Date.now()))}
</time>
