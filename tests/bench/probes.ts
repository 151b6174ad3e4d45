// Stopwatches that run inside the page. Each ends when its result has been painted.

export interface Probe {
  /** An element to click, or to type `type` into. Without one the test acts from outside. */
  act?: string;
  type?: string;
  /** The end: an element that holds this text or, by default, has any other text than before. */
  watch: string;
  text?: string;
}

/** Acts, and leaves the times of the act and of its result in `document.body.dataset.times`. */
export function startProbe({ act, type, watch, text }: Probe): void {
  const current = () => document.querySelector(watch)?.textContent ?? "";
  const before = current();
  const started = Date.now();
  delete document.body.dataset.times;
  const observer = new MutationObserver(() => {
    if (text === undefined ? current() === before : !current().includes(text)) return;
    observer.disconnect();
    requestAnimationFrame(() =>
      setTimeout(() => (document.body.dataset.times = JSON.stringify([started, Date.now()]))),
    );
  });
  observer.observe(document.body, { childList: true, subtree: true, characterData: true });
  const target = act ? document.querySelector<HTMLInputElement>(act) : null;
  if (!target) return;
  if (type === undefined) {
    target.click();
    return;
  }
  target.value = type;
  target.dispatchEvent(new Event("input", { bubbles: true }));
}

/** The length of each frame while the list scrolls by `pixels` a frame. */
export async function frameTimes(list: string, pixels: number): Promise<number[]> {
  let scroller = document.querySelector(list);
  while (scroller && !/auto|scroll/.test(getComputedStyle(scroller).overflowY)) {
    scroller = scroller.parentElement;
  }
  const times = [];
  let last = await new Promise<number>(requestAnimationFrame);
  while (times.length < 120) {
    scroller?.scrollBy(0, pixels);
    const now = await new Promise<number>(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  scroller?.scrollTo(0, 0);
  return times;
}
