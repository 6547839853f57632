import { createHash } from "node:crypto";

import type { Plugin } from "vite";
import { defineConfig } from "vite";

const OFFLINE = "offline.js";

/** Tells the service worker which files the page has. */
function listFiles(): Plugin {
  return {
    name: "list-files",
    enforce: "post",
    generateBundle(_, bundle): void {
      const { [OFFLINE]: worker, "index.html": page, ...files } = bundle;
      if (worker?.type !== "chunk" || page?.type !== "asset") throw new Error("the build lacks a file");
      const names = JSON.stringify(Object.keys(files));
      const release = createHash("sha256").update(names).update(page.source).digest("hex").slice(0, 16);
      worker.code = `const FILES = ${names}, RELEASE = "${release}";\n${worker.code}`;
    },
  };
}

export default defineConfig({
  root: "page",
  // Relative addresses let the folder work at any path of any host.
  base: "./",
  plugins: [listFiles()],
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: false,
    rolldownOptions: {
      input: { index: "page/index.html", offline: "page/offline.ts" },
      // A service worker serves only its own folder, and must keep its name.
      output: { entryFileNames: ({ name }) => (name === "offline" ? OFFLINE : "assets/[name]-[hash].js") },
    },
  },
});
