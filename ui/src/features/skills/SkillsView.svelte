<script lang="ts">
  import Page from "../../components/Page.svelte";
</script>

<Page title="Skills"><p></p></Page>
