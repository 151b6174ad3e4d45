// Starts the page.
import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import { mount } from "svelte";
import App from "./App.svelte";
import { library } from "./app/library.svelte";
import { steadyPointer } from "./app/steadyPointer";
import "./styles/tokens.css";
import "./styles/base.css";

void library.open();
// Otherwise the first rows would ask for it, and then be laid out a second time.
void document.fonts.load('1em "Inter Variable"');
steadyPointer();
mount(App, { target: document.body });
