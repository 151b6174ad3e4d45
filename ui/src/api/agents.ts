// Connecting agents, and which workspace serves them.

import type { Checkup } from "../bindings/Checkup";
import type { Client } from "../bindings/Client";
import type { Connection } from "../bindings/Connection";
import type { Direction } from "../bindings/Direction";
import type { Place } from "../bindings/Place";
import type { Routing } from "../bindings/Routing";
import { call } from "./call";

export const checkup = () => call<Checkup>("checkup");

export const previewConnection = (client: Client, direction: Direction) =>
  call<Connection>("preview_connection", { client, direction });

export const changeConnection = (client: Client, direction: Direction) =>
  call<Connection>("change_connection", { client, direction });

export const forgetTrouble = (client: Client | null) => call<null>("forget_trouble", { client });

export const routing = () => call<Routing>("routing");

export const serve = (place: Place) => call<Routing>("serve", { place });

export const tie = (place: Place, folder: string) => call<Routing>("tie", { place, folder });

export const untie = (folder: string) => call<Routing>("untie", { folder });
