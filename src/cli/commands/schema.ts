import { scenarioSchema } from "../../scenario/files/schema.js";
import type { Invocation } from "../options.js";
import { checkOut, deliver } from "../output/deliver.js";
import { formatOf } from "../output/formats.js";

export async function schemaCommand({ options, systems, plugins }: Invocation): Promise<void> {
  formatOf(options, ["json"]);
  checkOut(options.out, plugins);
  await deliver(options.out, `${JSON.stringify(scenarioSchema(systems), null, 2)}\n`);
}
