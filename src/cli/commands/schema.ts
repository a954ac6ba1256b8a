import { scenarioSchema } from "../../scenario/files/schema.js";
import type { Invocation } from "../options.js";
import { checkOutPath, deliver } from "../output/deliver.js";
import { formatOf } from "../output/formats.js";

export async function schemaCommand({ options, systems, plugins }: Invocation): Promise<void> {
  formatOf(options, ["json"]);
  checkOutPath(options.out, plugins);
  await deliver(options.out, `${JSON.stringify(scenarioSchema(systems), null, 2)}\n`);
}
