import { RunError } from "../../errors.js";
import type { Invocation } from "../request.js";

export async function figureCommand(_invocation: Invocation): Promise<void> {
  throw new RunError("figure is not built yet");
}
