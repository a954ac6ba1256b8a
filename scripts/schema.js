// Rewrites scenario.schema.json from the systems' definitions. A test fails while it is stale.
import { writeFileSync } from "node:fs";
import { builtInSystems, scenarioSchema } from "ritual-odds";

writeFileSync("scenario.schema.json", `${JSON.stringify(scenarioSchema(builtInSystems))}\n`);
