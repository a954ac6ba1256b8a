import { RunError } from "../../errors.js";
import type { Invocation } from "../request.js";

export async function diffCommand(_invocation: Invocation): Promise<void> {
  throw new RunError("diff is not built yet");
}
