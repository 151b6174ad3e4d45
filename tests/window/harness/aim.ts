// The page may shift between the driver's aiming and its click, or drop a click that comes too soon
// after a change. This code runs inside the page.

type Fate = "landed" | "missed" | "dropped";
type Guarded = Window & { endGuard?: () => Fate };

/** Until `endGuard`, a click that lands beside `target` does nothing. */
export function guardClick(target: unknown): void {
  const element = target as Element;
  const listening = new AbortController();
  const options = { capture: true, once: true, signal: listening.signal };
  let fate: Fate = "landed";
  const judge = (event: Event) => {
    if (!event.composedPath().includes(element) || element.ariaDisabled === "true") fate = "missed";
    if (fate === "missed") {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === "click") fate = "dropped";
  };
  for (const type of ["pointerdown", "mousedown", "click"]) addEventListener(type, judge, options);
  element.addEventListener("click", () => (fate = "landed"), options);
  (window as Guarded).endGuard = () => {
    listening.abort();
    return fate;
  };
}

export function endGuard(): Fate {
  return (window as Guarded).endGuard?.() ?? "landed";
}
