// Drops the clicks that nobody meant: the second of a double click, and one on a control that has
// only just come under the pointer. It watches the whole page, so no list has to ask for it.
import { on } from "svelte/events";

/** The time that a person needs to notice a change, and the longest gap of a double click. */
export const REACTION_MS = 500;
const JITTER_PX = 6;
/** `data-repeats` marks a harmless button that is meant to be pressed many times, such as Next. */
const CONTROL = ":is(button, a[href], summary):not([data-repeats])";

interface Target {
  control: Element | null;
  /** One button may serve one item after another. */
  item: string | null | undefined;
}

function targetOf(element: EventTarget | null): Target {
  const control = element instanceof Element ? element.closest(CONTROL) : null;
  return { control, item: control?.parentElement?.closest("[aria-label]")?.ariaLabel };
}

export function steadyPointer() {
  let pointer: MouseEvent | undefined;
  let lastClick: MouseEvent | undefined;
  let under = targetOf(null);
  let arrivedAt = -Infinity;
  let scrolledAt = -Infinity;
  let frame = 0;

  function notice(element: EventTarget | null, byHand: boolean) {
    const target = targetOf(element);
    if (target.control === under.control && target.item === under.item) return;
    const now = performance.now();
    under = target;
    arrivedAt = byHand || now - scrolledAt < REACTION_MS ? -Infinity : now;
  }

  function lookAgain() {
    frame = 0;
    if (pointer) notice(document.elementFromPoint(pointer.clientX, pointer.clientY), false);
  }

  function follow(event: MouseEvent) {
    notice(event.target, distance(event, pointer) > 0);
    pointer = event;
  }

  function judge(event: MouseEvent) {
    // A click that comes from the keyboard has no count.
    if (event.detail === 0) return;
    follow(event);
    const isSecond =
      distance(event, lastClick) <= JITTER_PX &&
      event.timeStamp - (lastClick?.timeStamp ?? 0) < REACTION_MS;
    if (event.type === "click") lastClick = event;
    if (under.control && (isSecond || event.timeStamp - arrivedAt < REACTION_MS)) drop(event);
  }

  function judgeKey(event: KeyboardEvent) {
    if (event.repeat && event.key === "Enter" && targetOf(event.target).control) drop(event);
  }

  const first = { capture: true };
  on(document, "mousemove", follow, first);
  on(document, "mousedown", judge, first);
  on(document, "click", judge, first);
  on(document, "keydown", judgeKey, first);
  on(document, "wheel", () => (scrolledAt = performance.now()), { ...first, passive: true });
  new MutationObserver(() => (frame ||= requestAnimationFrame(lookAgain))).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["aria-label", "style"],
  });
}

function distance(one: MouseEvent, other: MouseEvent | undefined): number {
  return other ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : Infinity;
}

function drop(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
