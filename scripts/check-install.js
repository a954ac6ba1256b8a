// Installs the package as a user would, outside the checkout, and tries it there: from the tarball
// and from git (the last commit), each locally and globally. It needs the npm registry.
import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const checkout = process.cwd();
const scratch = mkdtempSync(join(tmpdir(), "ritual-odds-install-"));
// What `npm run` tells its scripts about this checkout must not reach the installs.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|command|config_(local_)?prefix)/i.test(name),
  ),
);
const shell = (command, cwd) =>
  execSync(command, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });

const PLUGIN = `import { amend, rokugan } from "ritual-odds";
export default amend(rokugan, { name: "kind", title: "Kind", rules: { wounds: (p, present) => Math.min(p.ring, present) } });
`;

const PROGRAM = `import { type Result, run, toPdf } from "ritual-odds";
import kind from "./kind.js";

const result: Result = await run({ system: "pool", set: { dice: 1 }, engine: "exact" }, { workers: 1 });
const [cell] = result.cells;
// @ts-expect-error An illegal cell has no measures.
cell.measures;
const pdf: Uint8Array = await toPdf(await run({ system: kind, trials: 10 }));
if (cell.status === "ok" && pdf.length > 1000) console.log(cell.measures.success.value.toFixed(3));
`;

function pack() {
  const [{ filename, files, unpackedSize }] = JSON.parse(
    shell(`npm pack --json --pack-destination "${scratch}"`, checkout),
  );
  const wanted =
    /^(dist\/.*\.(c?js|d\.ts)|reports\/.*\.(yaml|txt)|examples\/.*\.(rules|yaml)|package\.json|scenario\.schema\.json|README\.md|CHANGELOG\.md|LICENSE)$/;
  assert.deepEqual(
    files.map(({ path }) => path).filter((path) => !wanted.test(path)),
    [],
  );
  console.log(
    `The tarball has ${files.length} files, ${(unpackedSize / 1e6).toFixed(1)} MB unpacked.`,
  );
  return join(scratch, filename);
}

function checkCommand(command, folder) {
  shell(`"${command}" atlas --out atlas --trials 200`, folder);
  shell(`"${command}" calculator --out calculator.html`, folder);
  for (const name of ["odds.png", "odds.docx"])
    shell(`"${command}" pool --dice 1..3 --out ${name}`, folder);
  for (const name of [
    "odds.png",
    "odds.docx",
    "atlas/index.html",
    "atlas/gm-sheet.pdf",
    "atlas/rokugan-1-circle.html",
    "calculator.html",
  ]) {
    assert.ok(statSync(join(folder, name)).size > 10_000, name);
  }
  assert.match(
    shell(`"${command}" --plugin kind.ts kind --distraction 0.02`, folder),
    /Success +32\.\d\d%/,
  );
  shell(`"${command}" rules rokugan --out mine.rules`, folder);
  assert.match(
    shell(`"${command}" mine.rules --distraction 0.02 --workers 2`, folder),
    /Success +32\.\d\d%/,
  );
}

function checkLibrary(folder) {
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    lib: ["es2023"],
    types: ["node"],
    typeRoots: [join(checkout, "node_modules/@types")],
    outDir: "out",
  };
  writeFileSync(join(folder, "program.ts"), PROGRAM);
  writeFileSync(
    join(folder, "tsconfig.json"),
    JSON.stringify({ compilerOptions, files: ["program.ts"] }),
  );
  shell(`node "${join(checkout, "node_modules/typescript/bin/tsc")}"`, folder);
  assert.equal(shell("node out/program.js", folder).trim(), "0.500");
}

function checkAudit(folder) {
  const { stdout } = spawnSync("npm audit --json", {
    cwd: folder,
    env,
    shell: true,
    encoding: "utf8",
  });
  const found = JSON.parse(stdout || "{}").metadata?.vulnerabilities;
  if (found) assert.equal(found.high + found.critical, 0, stdout);
  console.log(
    found ? `npm audit: ${found.total} found.` : "npm audit cannot run against this registry.",
  );
}

try {
  const sources = {
    tarball: pack(),
    git: `git+${pathToFileURL(checkout)}#${shell("git rev-parse HEAD", checkout).trim()}`,
  };
  for (const [name, source] of Object.entries(sources)) {
    for (const place of ["local", "global"]) {
      const folder = join(scratch, `${name}-${place}`);
      const prefix = join(folder, "prefix");
      mkdirSync(join(prefix, "lib"), { recursive: true });
      writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
      writeFileSync(join(folder, "kind.ts"), PLUGIN);
      const flags = place === "global" ? `-g --prefix "${prefix}"` : "";
      assert.doesNotMatch(
        shell(`npm install --allow-git=all ${flags} "${source}" 2>&1`, folder),
        /deprecated|EBADENGINE/,
      );
      const bins =
        place === "global" ? [join(prefix, "bin"), prefix] : [join(folder, "node_modules/.bin")];
      checkCommand(bins.map((bin) => join(bin, "ritual-odds")).find(existsSync), folder);
      if (place === "local") checkLibrary(folder);
      if (place === "local" && name === "tarball") checkAudit(folder);
      console.log(`A ${place} install from ${name} works.`);
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
