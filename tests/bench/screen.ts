// Timing a start from the screen's pixels, the same way for any program and without a driver.

import { closeSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { SCREEN } from "../window/harness/desktop.ts";

const LOOK_EVERY_MS = 5;
/** Closer together than a line of text is high. */
const ROW_STEP = 7;
/** This leaves out a centred window's right edge, where the scrollbar fades by itself. */
const COLUMNS = 1400;
const BYTES_PER_PIXEL = 4;

/** When the picture of an `Xvfb -fbdir folder` last changed during `work`, by `performance.now`. */
export async function lastChange(folder: string, work: () => Promise<void>): Promise<number> {
  const file = openSync(join(folder, "Xvfb_screen0"), "r");
  const start = firstPixel(file);
  const look = () => {
    const [rows, length] = [Math.floor(SCREEN.height / ROW_STEP), COLUMNS * BYTES_PER_PIXEL];
    const picture = Buffer.allocUnsafe(rows * length);
    for (let row = 0; row < rows; row++) {
      const position = start + row * ROW_STEP * SCREEN.width * BYTES_PER_PIXEL;
      readSync(file, picture, row * length, length, position);
    }
    return picture;
  };
  let [before, changed] = [look(), NaN];
  const timer = setInterval(() => {
    const now = look();
    if (!now.equals(before)) [before, changed] = [now, performance.now()];
  }, LOOK_EVERY_MS);
  try {
    await work();
  } finally {
    clearInterval(timer);
    closeSync(file);
  }
  return changed;
}

/** An XWD file's pixels follow its header and its table of colours. */
function firstPixel(file: number): number {
  const header = Buffer.alloc(80);
  readSync(file, header, 0, header.length, 0);
  return header.readUInt32BE(0) + 12 * header.readUInt32BE(76);
}
