// The page may shift between the driver's aiming and its click. This code runs inside the page.

type Guarded = Window & { endGuard?: () => boolean };

/** Until `endGuard`, a click that lands beside `target` does nothing. */
export function guardClick(target: unknown): void {
  const listening = new AbortController();
  let missed = false;
  const judge = (event: Event) => {
    missed ||= !event.composedPath().includes(target as Element);
    if (!missed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ["pointerdown", "mousedown", "click"]) {
    addEventListener(type, judge, { capture: true, once: true, signal: listening.signal });
  }
  (window as Guarded).endGuard = () => {
    listening.abort();
    return missed;
  };
}

/** Says whether the click missed. */
export function endGuard(): boolean {
  return (window as Guarded).endGuard?.() ?? false;
}
