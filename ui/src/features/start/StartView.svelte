<!-- @component Get started: four steps from a new library to a first message. -->
<script lang="ts">
  import { onMount } from "svelte";
  import Button from "../../components/Button.svelte";
  import Page from "../../components/Page.svelte";
  import { attempt } from "../../components/toasts.svelte";
  import { holdStill } from "../sync/holdStill";
  import { startWithoutMarketing } from "./builtins";
  import BuiltinsStep from "./BuiltinsStep.svelte";
  import ConnectStep from "./ConnectStep.svelte";
  import FoundStep from "./FoundStep.svelte";
  import MessageStep from "./MessageStep.svelte";
  import { progress, type Step, STEPS } from "./progress.svelte";
  import StepList from "./StepList.svelte";

  const PAGES = {
    skills: {
      label: "Your skills",
      heading: "Bring the skills that you have",
      about: "Keep them in one library, and your agents get each one when it fits.",
      Body: FoundStep,
    },
    builtins: {
      label: "Built-ins",
      heading: "Choose your built-in skills",
      about: "Agents get those that are on. You can change this later in Skills.",
      Body: BuiltinsStep,
    },
    connect: {
      label: "Connect",
      heading: "Connect an agent",
      about: "You see each change to its settings first, and can undo it at any time.",
      Body: ConnectStep,
    },
    message: {
      label: "First message",
      heading: "Send your agent a message",
      about: "Write to it as you always do. What it gets for the message shows here.",
      Body: MessageStep,
    },
  };

  const { heading, about, Body } = $derived(PAGES[progress.step]);
  const index = $derived(STEPS.indexOf(progress.step));
  const [before, after] = $derived([STEPS[index - 1], STEPS[index + 1]]);
  // A first run cannot jump over the built-ins, or all of them would stay on unseen.
  const furthest = $derived(
    progress.owesBuiltins ? Math.max(index, STEPS.indexOf("builtins")) : STEPS.length,
  );
  let isMoving = false;

  onMount(() => progress.whileShown());

  async function goTo(step: Step) {
    if (isMoving) return;
    isMoving = true;
    if (step === "builtins" && progress.owesBuiltins) await attempt(startWithoutMarketing);
    progress.goTo(step);
    isMoving = false;
  }
</script>

<Page title="Get started" flush>
  {#snippet actions()}
    <Button
      variant="ghost"
      title="You can open this again from Settings"
      onclick={() => progress.end()}
    >
      {progress.isUnderWay ? "Skip" : "Close"}
    </Button>
  {/snippet}

  <div class="start">
    <div class="column">
      <StepList
        steps={STEPS.map((id, at) => ({ id, label: PAGES[id].label, isOpen: at <= furthest }))}
        current={progress.step}
        onchoose={goTo}
      />
    </div>
    {#key progress.step}
      <div class="scroller">
        <section class="column stack" aria-label={heading} {@attach holdStill}>
          <header>
            <h2 tabindex="-1" {@attach (element) => element.focus()}>{heading}</h2>
            <p class="muted">{about}</p>
          </header>
          <Body />
        </section>
      </div>
    {/key}
    <footer>
      <div class="column row">
        {#if before}<Button onclick={() => goTo(before)}>Back</Button>{/if}
        <span class="grow"></span>
        <Button variant="primary" onclick={() => (after ? goTo(after) : progress.end())}>
          {after ? "Continue" : "Finish"}
        </Button>
      </div>
    </footer>
  </div>
</Page>

<style>
  :global(main):has(.start) {
    --footer-height: 52px;
  }
  .start {
    --air: clamp(10px, 10vh - 40px, 40px);
    container-type: inline-size;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    padding-top: var(--air);
  }
  .column {
    width: min(640px, 100cqw - 2 * var(--gutter));
    /* Not `auto`, by which a scroll bar would shift it. */
    margin-left: max(var(--gutter), 50cqw - 320px);
  }
  .scroller {
    flex: 1;
    margin-top: 6px;
    overflow-y: auto;
  }
  section {
    padding: calc(var(--air) - 6px) 0 16px;
  }
  header {
    margin-bottom: calc(var(--air) / 4 - 2px);
  }
  h2 {
    outline: none;
    font-size: clamp(17px, 3vh, 22px);
    letter-spacing: -0.018em;
  }
  footer {
    display: flex;
    flex: none;
    height: var(--footer-height);
    border-top: 1px solid var(--line);
  }
  footer :global(button) {
    min-width: 88px;
  }
</style>
