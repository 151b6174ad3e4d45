// Starts the page. Rust is asked first, and answers while the views are being loaded.
import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import { mount } from "svelte";
import { library } from "./app/library.svelte";
import { steadyPointer } from "./app/steadyPointer";
import { loadLaterParts } from "./components/later.svelte";
import { connections } from "./features/agents/connections.svelte";
import { serving } from "./features/agents/serving.svelte";
import "./styles/tokens.css";
import "./styles/base.css";

const drawn = import("./App.svelte").then((app) => mount(app.default, { target: document.body }));
void library.open(drawn).then(loadLaterParts);
void Promise.all([connections.refresh(), serving.refresh()]);
// Otherwise the first rows would ask for it, and then be laid out a second time.
void document.fonts.load('1em "Inter Variable"');
steadyPointer();
