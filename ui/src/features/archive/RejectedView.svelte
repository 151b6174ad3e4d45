<!-- @component What was rejected, in the same list as the archive's. -->
<script lang="ts">
  import ArchiveView from "./ArchiveView.svelte";
</script>

<ArchiveView shelf="rejected" />
