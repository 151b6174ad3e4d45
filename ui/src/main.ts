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

// Otherwise the first rows would be laid out in a stand-in font, and then a second time.
void document.fonts.load('1em "Inter Variable"');
// These answers come first, so that the sidebar is whole in the first frame.
void Promise.all([connections.refresh(), serving.refresh()]);
const drawn = import("./App.svelte").then((app) => mount(app.default, { target: document.body }));
void library.open(drawn).then(loadLaterParts);
steadyPointer();
