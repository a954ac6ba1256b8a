// Installs and builds whatever is missing or stale. Every npm script starts here, so it
// may use nothing from node_modules until the install is done.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { repairGlobalGitInstall } from "./global-git-install.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

function fingerprint(paths) {
  const hash = createHash("sha256");
  const below = (path) => readdirSync(path, { recursive: true }).map((name) => join(path, name));
  for (const file of paths
    .flatMap((path) => (statSync(path).isFile() ? [path] : below(path)))
    .sort()) {
    if (statSync(file).isFile() && !file.includes("generated"))
      hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

async function whenChanged(paths, stamp, action) {
  const now = fingerprint(paths);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === now) return;
  await action();
  writeFileSync(stamp, now);
}

/** Runs npm on one folder, whatever flags the npm that started this script was given. */
function npm(command, cwd) {
  const flags = "--ignore-scripts --no-audit --no-fund --global=false --dry-run=false --prefix=.";
  execSync(`npm ${command} ${flags}`, { cwd, stdio: ["ignore", 2, 2] });
}

repairGlobalGitInstall(npm);

await whenChanged(["package-lock.json"], "node_modules/.ritual-odds-installed", () => {
  // As `prepare`, this follows npm's own install, which leaves out the build tools for `npm i -g`.
  if (process.env.npm_lifecycle_event === "prepare" && existsSync("node_modules/assemblyscript"))
    return;
  console.error("Installing dependencies...");
  npm("install --include=dev --no-save", ".");
});

const SOURCES = [
  "src",
  "workers",
  "scripts",
  "examples",
  "package.json",
  "package-lock.json",
  "tsconfig.json",
];

await whenChanged(SOURCES, "dist/.built", async () => {
  console.error("Building...");
  await import("./build.js");
});
