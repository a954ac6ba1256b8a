import type { Invocation } from "../options.js";
import { runCommand } from "./run.js";

/** A roll is a subject like any other, so this is `run` with that subject. */
export function rollCommand(invocation: Invocation): Promise<void> {
  return runCommand({ ...invocation, args: ["roll", ...invocation.args] });
}
