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

export default defineConfig(({ mode }) => ({
  plugins: [svelte(), preloadViews],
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
