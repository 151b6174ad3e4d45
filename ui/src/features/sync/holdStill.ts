// A sync may land at any moment, and add a message to a row or take one away.
import { on } from "svelte/events";

/** While the pointer rests on a button, the rows above it keep their height. */
export function holdStill(page: HTMLElement) {
  function hold(target: EventTarget | null) {
    const button = target instanceof Element ? target.closest("button:not(dialog *)") : null;
    const top = button?.getBoundingClientRect().top ?? -Infinity;
    for (const row of page.querySelectorAll<HTMLElement>("[role=group]")) {
      const { bottom, height } = row.getBoundingClientRect();
      row.style.height = bottom <= top ? `${height}px` : "";
      row.style.overflow = bottom <= top ? "hidden" : "";
    }
  }
  // The page's own elements leave some of the window uncovered.
  return on(document, "mouseover", ({ target }) => {
    hold(target instanceof Node && page.contains(target) ? target : null);
  });
}
