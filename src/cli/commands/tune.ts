import { RunError } from "../../errors.js";
import type { Invocation } from "../request.js";

export async function tuneCommand(_invocation: Invocation): Promise<void> {
  throw new RunError("tune is not built yet");
}
