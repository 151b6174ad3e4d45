// Trying a message: what an agent would be given with it.

import type { Context } from "../bindings/Context";
import type { Place } from "../bindings/Place";
import { call } from "./call";

export const context = (place: Place, message: string) =>
  call<Context>("context", { place, message });
