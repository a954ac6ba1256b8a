import { RunError } from "../../errors.js";
import type { Invocation } from "../request.js";

export async function bookCommand(_invocation: Invocation): Promise<void> {
  throw new RunError("book is not built yet");
}
