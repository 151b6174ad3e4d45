// The commands on skills that need more than a call.

import * as commands from "../bindings/commands";
import { oneAtATime } from "./call";

const switchInTurn = oneAtATime();

/** In turn, so that of several quick clicks the last one stands. */
export const setEnabled: typeof commands.setEnabled = (...given) =>
  switchInTurn(() => commands.setEnabled(...given));
