<!-- @component A message, cut to two lines. A longer one unfolds. -->
<script lang="ts">
  let { text }: { text: string } = $props();
  let isWhole = $state(false);
  let isCut = $state(false);

  function measure(paragraph: HTMLElement) {
    void text;
    const observer = new ResizeObserver(() => {
      isCut = paragraph.scrollHeight > paragraph.clientHeight + 1;
    });
    observer.observe(paragraph);
    return () => observer.disconnect();
  }
</script>

<div class="message">
  <p class={["grow", { isWhole }]} {@attach measure}>{text}</p>
  <!-- Its room is always kept, so that the text does not wrap anew when it comes. -->
  <span>
    {#if isCut || isWhole}
      <button
        type="button"
        class="link small"
        aria-expanded={isWhole}
        onclick={() => (isWhole = !isWhole)}
      >
        {isWhole ? "Less" : "More"}
      </button>
    {/if}
  </span>
</div>

<style>
  .message {
    display: flex;
    min-width: 0;
  }
  p {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  .isWhole {
    display: block;
    white-space: pre-wrap;
  }
  span {
    flex: none;
    width: 44px;
    height: 20px;
    text-align: end;
  }
</style>
