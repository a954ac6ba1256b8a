// `node scripts/notebooks.js preview`, or `build [folder]`.
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { config, observable } from "@observablehq/notebook-kit/vite";
import { build, createServer } from "vite";

const [mode, folder = "notebooks/site"] = process.argv.slice(2);
const root = resolve("notebooks");
const pages = readdirSync(root).filter((name) => name.endsWith(".html"));
const kit = config();

// The kit's other aliases send "npm:" and "jsr:" imports to a CDN.
const ownFiles = kit.resolve.alias.filter(({ find }) => find.test("observable:runtime"));

const settings = {
  base: kit.base,
  appType: kit.appType,
  root,
  logLevel: "warn",
  plugins: [observable({ template: resolve(root, "template.tmpl") })],
  resolve: {
    alias: [...ownFiles, { find: "ritual-odds", replacement: resolve("dist/browser/index.js") }],
  },
  build: {
    outDir: resolve(folder),
    emptyOutDir: folder === "notebooks/site",
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { input: pages.map((name) => resolve(root, name)) },
  },
};

if (mode === "build") {
  await build(settings);
  console.error(`Built ${pages.length} pages in ${folder}. Any static web server can show them.`);
} else {
  const server = await createServer(settings);
  await server.listen();
  console.error(`The notebooks are at ${server.resolvedUrls.local[0]}`);
}
