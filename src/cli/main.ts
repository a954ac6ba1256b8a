#!/usr/bin/env node
import { handleInterrupts } from "./interrupt.js";
import { runProgram } from "./program.js";

handleInterrupts();
process.stderr.on("error", () => {});
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has had all that it wants.
  if (error.code === "EPIPE") process.exit(0);
  process.stderr.write(`ritual-odds: the output could not be written: ${error.message}\n`);
  process.exit(1);
});

void runProgram(process.argv.slice(2));
