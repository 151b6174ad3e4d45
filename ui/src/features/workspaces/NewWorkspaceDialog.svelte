<!-- @component Makes a workspace in a profile, and switches to it. -->
<script lang="ts">
  import * as api from "../../api";
  import { library } from "../../app/library.svelte";
  import AskDialog from "../../components/AskDialog.svelte";

  let { profile, onclose }: { profile: string; onclose: () => void } = $props();
</script>

<AskDialog
  title="New workspace"
  description="It starts with the built-in skills, and shares nothing with your other workspaces."
  label="Name"
  action="Create"
  onsubmit={async (name) => library.switchTo(await api.createWorkspace(profile, name))}
  {onclose}
/>
