// What passes between the calculator's page and its workers.
import type { Mistake } from "../../src/language/source.js";
import type { Link } from "../../src/scenario/link/index.js";
import type { Outline } from "../../src/scenario/link/outline.js";
import type { LinkRules } from "../../src/scenario/link/rules.js";
import type * as files from "./files.js";
import type { TaskName } from "./tasks.js";

/** A system is sent by its name. */
export type SentRules = Omit<LinkRules, "system"> & { system: string };
export type SentLink = Omit<Link, "system" | "pinRules"> & SentRules & { pinRules?: SentRules };

export type Job =
  | { name: TaskName; link: SentLink; input: object }
  /** Shows what each of some rules compiles to. */
  | { name: "check"; rules: SentRules[] }
  /** Shows whether this browser's dice pass their test. */
  | { name: "dice" }
  /** Shows what a function of files.ts returns. */
  | { name: "file"; action: keyof Files; args: unknown[] };

export type Files = typeof files;

/**
 * A mistake in the link's text, or with `rule` in the formula for that named rule. Its line and
 * column may be unknown.
 */
export type Fault = Partial<Mistake> & { problem: string; rule?: string };

/** What compiling some rules found. */
export interface Checked {
  /** There is one if the rules have a text, and it compiles. */
  outline?: Outline;
  faults: Fault[];
}

/** Starts a job, or with none cancels the job that has this id. */
export interface ToWorker {
  id: number;
  job?: Job;
}

/** A job sends any number of values and then one `ended`, even if it was cancelled. */
export type FromWorker = { id: number } & (
  | { value: unknown }
  | { ended: true; error?: string; fault?: Fault }
);
