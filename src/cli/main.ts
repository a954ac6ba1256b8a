#!/usr/bin/env node
import { CommanderError } from "commander";
import { InputError, messageOf } from "../errors.js";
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

runProgram(process.argv.slice(2)).catch((error) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    process.stderr.write(`ritual-odds: ${messageOf(error)}\n`);
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
});
