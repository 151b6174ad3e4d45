<!-- @component A button that opens a menu. Give `trigger` to draw the button yourself. -->
<script lang="ts" module>
  import type { Icon } from "./icon";

  export interface MenuAction {
    label: string;
    detail?: string;
    icon?: Icon;
    /** Makes the item one of a set of choices. */
    checked?: boolean;
    danger?: boolean;
    disabled?: boolean;
    run: () => unknown;
  }

  export type MenuItem = MenuAction | { heading: string } | "separator";
</script>

<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import type { ComponentProps, Snippet } from "svelte";
  import type { HTMLButtonAttributes } from "svelte/elements";
  import Button from "./Button.svelte";

  interface Props extends Pick<ComponentProps<typeof Button>, "variant" | "size" | "icon"> {
    label: string;
    items: MenuItem[];
    align?: "start" | "end";
    disabled?: boolean;
    trigger?: Snippet<[HTMLButtonAttributes]>;
    children?: Snippet;
  }

  let { label, items, align = "start", trigger, children, ...button }: Props = $props();

  const MARGIN = 8;
  let anchor = $state<HTMLElement>();
  let panel = $state<HTMLElement>();

  const opener: HTMLButtonAttributes = $derived({
    "aria-haspopup": "menu",
    "aria-expanded": anchor !== undefined,
    onclick: (event) => (anchor = anchor ? undefined : event.currentTarget),
  });

  function close() {
    anchor?.focus({ preventScroll: true });
    anchor = undefined;
  }

  function choices() {
    return [...(panel?.querySelectorAll<HTMLElement>("button:enabled") ?? [])];
  }

  function position(menu = panel) {
    if (!anchor || !menu) return;
    const from = anchor.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = menu;
    const left = align === "end" ? from.right - width : from.left;
    const fitsBelow = from.bottom + height + MARGIN < innerHeight;
    menu.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - width - MARGIN))}px`;
    menu.style.top = `${fitsBelow ? from.bottom + 4 : Math.max(MARGIN, from.top - height - 4)}px`;
  }

  function show(menu: HTMLElement) {
    menu.showPopover();
    position(menu);
    // A menu with nothing to choose takes the focus itself, so that Escape reaches it.
    const first = menu.querySelector("[aria-checked=true]") ?? menu.querySelector("button:enabled");
    (first instanceof HTMLElement ? first : menu).focus();
  }

  function onkeydown(event: KeyboardEvent) {
    event.stopPropagation();
    const all = choices();
    const at = all.findIndex((choice) => choice === document.activeElement);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (to !== undefined) all.at(to % all.length)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") close();
    else return;
    event.preventDefault();
  }

  function closeIfOutside({ target }: Event) {
    if (target instanceof Node && (panel?.contains(target) || anchor?.contains(target))) return;
    anchor = undefined;
  }
</script>

<svelte:window
  onpointerdown={closeIfOutside}
  onwheel={closeIfOutside}
  onresize={closeIfOutside}
  onscrollcapture={() => position()}
/>

{#if trigger}
  {@render trigger(opener)}
{:else if children}
  <Button {...button} {...opener} title={label}>
    {@render children()}<ChevronDown size={13} aria-hidden="true" />
  </Button>
{:else}
  <Button {...button} {...opener} {label} />
{/if}

{#if anchor}
  <div
    class="menu"
    role="menu"
    aria-label={label}
    tabindex="-1"
    popover="manual"
    bind:this={panel}
    {onkeydown}
    {@attach show}
  >
    {#each items as item, index (index)}
      {#if item === "separator"}
        <hr />
      {:else if "heading" in item}
        <div class="heading eyebrow truncate">{item.heading}</div>
      {:else}
        <button
          type="button"
          role={item.checked === undefined ? "menuitem" : "menuitemradio"}
          aria-checked={item.checked}
          class={{ danger: item.danger }}
          disabled={item.disabled}
          onpointermove={(event) => event.currentTarget.focus({ preventScroll: true })}
          onclick={() => {
            const { run } = item;
            close();
            run();
          }}
        >
          {#if item.icon}<item.icon size={15} aria-hidden="true" />{/if}
          <span class="label truncate">{item.label}</span>
          {#if item.detail}<span class="muted small truncate">{item.detail}</span>{/if}
          {#if item.checked !== undefined}<span class="tick">
              <Check size={14} aria-hidden="true" />
            </span>{/if}
        </button>
      {/if}
    {/each}
  </div>
{/if}

<style>
  .menu {
    position: fixed;
    inset: auto;
    min-width: 208px;
    max-width: 420px;
    max-height: min(480px, 100vh - 16px);
    margin: 0;
    padding: 4px;
    overflow-y: auto;
    border: 1px solid var(--line-strong);
    border-radius: 10px;
    outline: none;
    background: var(--raised);
    color: var(--text);
    box-shadow: var(--shadow-lg);
    font-size: 13px;
    font-weight: 400;
  }
  button {
    display: flex;
    align-items: center;
    gap: 9px;
    width: 100%;
    height: 30px;
    padding: 0 8px;
    border-radius: var(--radius-sm);
    outline-offset: -2px;
  }
  button :global(svg) {
    color: var(--text-muted);
  }
  button:focus {
    background: var(--pressed);
  }
  button:disabled {
    opacity: 0.5;
  }
  .label {
    flex: 1 0 auto;
    max-width: 280px;
  }
  .tick {
    display: flex;
  }
  [aria-checked="false"] .tick {
    visibility: hidden;
  }
  .danger,
  .danger :global(svg) {
    color: var(--danger);
  }
  .heading {
    padding: 6px 8px 3px;
  }
  hr {
    margin: 4px -4px;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
