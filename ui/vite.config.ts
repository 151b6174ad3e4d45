/// <reference types="vitest/config" />
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig, type Plugin } from "vite";

/** main.ts imports the views only once it has asked Rust, but their file can be on its way. */
const preloadViews: Plugin = {
  name: "preload-views",
  transformIndexHtml: (_, { bundle = {} }) =>
    Object.keys(bundle)
      .filter((file) => file.startsWith("assets/App-"))
      .map((file) => ({
        tag: "link",
        attrs: { rel: "modulepreload", href: `/${file}` },
        injectTo: "head",
      })),
};

/** WebKit runs a module before a linked style sheet is there, when no font can be loaded yet. */
const inlineStyles: Plugin = {
  name: "inline-styles",
  transformIndexHtml: (html, { bundle = {} }) =>
    html.replace(/<link rel="stylesheet"[^>]* href="\/([^"]+)">/, (link, file: string) => {
      const sheet = bundle[file];
      if (sheet?.type !== "asset") return link;
      Reflect.deleteProperty(bundle, file);
      return `<style>${sheet.source.toString()}</style>`;
    }),
};

export default defineConfig(({ mode }) => ({
  plugins: [svelte(), preloadViews, inlineStyles],
  clearScreen: false,
  build: {
    // Safari 17.0 came with the oldest macOS in packaging/bundle.json. WebView2 updates itself.
    target: ["safari17", "edge120"],
    // The content security policy allows no data: fonts.
    assetsInlineLimit: 0,
    // While a style sheet loads, WebKit measures new elements as empty, and lists would lose rows.
    cssCodeSplit: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 800,
  },
  // Effects run only in Svelte's build for browsers.
  resolve: mode === "test" ? { conditions: ["browser"] } : {},
  test: {
    environment: "happy-dom",
    setupFiles: "src/testing/rust.ts",
    // A test that loads the page's modules afresh compiles them, which a busy machine does slowly.
    testTimeout: 60_000,
  },
}));
