import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, resolve } from "node:path";
import asc from "assemblyscript/asc";
import { build } from "esbuild";
import { licenceComment } from "./licences.js";

const BUNDLED = [
  "@noble/hashes",
  "commander",
  "fastest-levenshtein",
  "simple-statistics",
  "valibot",
];
/** The heavy parts of the command, which it loads only when they are needed. */
const LOADED_LATE = {
  atlas: "src/cli/commands/atlas.ts",
  calculator: "src/cli/commands/calculator.ts",
  charts: "src/render/charts/index.ts",
  docx: "src/render/formats/paged/docx.ts",
  html: "src/render/formats/html/index.tsx",
  pdf: "src/render/formats/paged/pdf.ts",
  plugins: "src/cli/plugins.ts",
  png: "src/render/formats/png.ts",
  report: "src/render/report/index.ts",
};

const FOR_BROWSERS = {
  bundle: true,
  minify: true,
  target: ["chrome111", "firefox115", "safari16.4"],
  alias: { "csv-stringify/sync": "csv-stringify/browser/esm/sync" },
  tsconfig: "tsconfig.json",
};

/** Writes a text, or texts by name, as the module src/generated/<name>.ts, which exports one constant. */
function embed(name, value) {
  const constant = name.toUpperCase().replaceAll("-", "_");
  const many = Array.isArray(value) ? "string[]" : "Record<string, string>";
  const type = typeof value === "string" ? "string" : many;
  writeFileSync(
    `src/generated/${name}.ts`,
    `export const ${constant}: ${type} = ${JSON.stringify(value)};\n`,
  );
}

/**
 * Tells esbuild that loading one of our modules has no effect, so it leaves out any whose exports go
 * unused. The calculator's page would otherwise take in the compiler through the types and words that it shares.
 */
const withoutSideEffects = {
  name: "without side effects",
  setup: (build) =>
    build.onResolve({ filter: /^\..*\.js$/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData || resolveDir.includes("node_modules")) return undefined;
      const found = await build.resolve(path, { kind, resolveDir, pluginData: true });
      return { ...found, sideEffects: false };
    }),
};

async function embedBundle(name, entry, plugins = []) {
  const { outputFiles, metafile } = await build({
    ...FOR_BROWSERS,
    plugins,
    entryPoints: [entry],
    write: false,
    metafile: true,
  });
  embed(
    name,
    outputFiles[0].text.trim() + licenceComment(Object.values(metafile.outputs)[0].inputs),
  );
}

/** Embeds the rule files in or below a folder, each by its name alone. */
function embedRules(name, folder) {
  const texts = readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith(".rules"))
    .sort()
    .map((file) => [basename(file, ".rules"), readFileSync(`${folder}/${file}`, "utf8")]);
  embed(name, Object.fromEntries(texts));
}

/** The home-screen icons, which scripts/icons.js draws, in base 64. */
function embedIcons() {
  const folder = "src/render/install/icons";
  const icons = readdirSync(folder)
    .filter((file) => file.endsWith(".png"))
    .sort()
    .map((file) => [file, readFileSync(`${folder}/${file}`, "base64")]);
  embed("icons", Object.fromEntries(icons));
}

async function embedKernel() {
  const flags = "-O3 --runtime stub --enable simd --noAssert --use abort= --disableWarning 112";
  const { error, stderr } = await asc.main(
    ["workers/kernel/index.ts", "-o", "kernel.wasm", ...flags.split(" ")],
    {
      writeFile: (_name, bytes) => embed("kernel", Buffer.from(bytes).toString("base64")),
    },
  );
  if (error) throw new Error(stderr.toString());
}

for (const folder of ["dist", "src/generated"]) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
}

embedRules("examples", "examples");
// Those in examples/retired are not offered to anyone. They still run, as files from 0.2.0 may name them.
embed(
  "listed-examples",
  readdirSync("examples")
    .filter((file) => file.endsWith(".rules"))
    .sort()
    .map((file) => basename(file, ".rules")),
);
embedRules("game-texts", "src/games");
embedIcons();
await embedKernel();
await embedBundle("print-style", "src/render/formats/html/print.css");
await embedBundle("report-style", "src/render/report/report.css");
await embedBundle("report-script", "src/render/browser/report-script.ts");
await embedBundle("install-script", "src/render/install/script.ts");
await embedBundle("service-worker", "workers/service.ts");
await embedBundle("calculator-worker", "workers/calculator/main.ts");
await embedBundle("calculator-style", "src/calculator/calculator.css");
await embedBundle("calculator-script", "src/calculator/main.tsx", [withoutSideEffects]);

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const FOR_NODE = {
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20.19",
  charset: "utf8",
};

await build({
  ...FOR_NODE,
  entryPoints: { index: "src/node.ts", ...LOADED_LATE },
  splitting: true,
  format: "esm",
  packages: "external",
});

// The command and the worker are one CommonJS file each, with the small libraries that every run
// needs inside. As ES modules they take three times as long to start, and even the parts that a run
// never loads are scanned, which is quicker when they are minified.
const leaveOutLate = ({ onResolve }) =>
  onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
    const source = resolve(resolveDir, path).replace(/\.js$/, "");
    const late = Object.keys(LOADED_LATE).find(
      (name) => resolve(LOADED_LATE[name]).replace(/\.tsx?$/, "") === source,
    );
    return late && kind === "dynamic-import" ? { path: `./${late}.js`, external: true } : undefined;
  });
const { metafile } = await build({
  ...FOR_NODE,
  metafile: true,
  minify: true,
  entryPoints: { cli: "src/cli/main.ts", worker: "workers/node.ts" },
  format: "cjs",
  outExtension: { ".js": ".cjs" },
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  define: { "import.meta.url": "__filename" },
  plugins: [{ name: "late", setup: leaveOutLate }],
});

for (const [file, { inputs }] of Object.entries(metafile.outputs))
  appendFileSync(file, licenceComment(inputs));

// The application that imports this bundles its dependencies, so they stay imports here too.
await build({
  ...FOR_BROWSERS,
  entryPoints: { index: "src/index.ts" },
  outdir: "dist/browser",
  minify: false,
  splitting: true,
  format: "esm",
  packages: "external",
});

const declarations =
  "--declaration --emitDeclarationOnly --noCheck --stripInternal --outDir dist/types";
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...declarations.split(" ")], {
  stdio: ["ignore", 2, 2],
});
