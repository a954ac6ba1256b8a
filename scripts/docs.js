// Rewrites what is generated from the systems' definitions. A test fails while any of it is stale.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { builtInSystems, rulesAsMarkdown, scenarioSchema } from "ritual-odds";

export function generatedFiles() {
  const tables = (_block, name) =>
    `<!-- rules: ${name} -->\n\n${rulesAsMarkdown(builtInSystems.find((system) => system.name === name))}\n<!-- end -->`;
  return {
    "docs/rules.md": readFileSync("docs/rules.md", "utf8").replace(
      /<!-- rules: (\S+) -->.*?<!-- end -->/gs,
      tables,
    ),
    "scenario.schema.json": `${JSON.stringify(scenarioSchema(builtInSystems))}\n`,
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [path, text] of Object.entries(generatedFiles())) writeFileSync(path, text);
}
