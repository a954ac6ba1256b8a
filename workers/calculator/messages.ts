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

/** What the page can ask a worker to do. */
export type PageJob =
  | { name: TaskName; link: SentLink; input: object }
  /** Compiles each set of rules, and replies with a `RulesCheck` for each. */
  | { name: "check"; rules: SentRules[] }
  /** Replies with whether this browser's dice pass their test. */
  | { name: "dice" }
  /** Calls a function of files.ts, and replies with its result. */
  | { name: "file"; action: keyof Files; args: unknown[] };

export type Files = typeof files;

/**
 * A mistake in the link's text, or with `rule` in the formula for that named rule. Its line and
 * column may be unknown.
 */
export type Fault = Partial<Mistake> & { problem: string; rule?: string };

/** What compiling some rules found. */
export interface RulesCheck {
  /** There is one if the rules have a text, and it compiles. */
  outline?: Outline;
  faults: Fault[];
}

/** Starts a job, or with none cancels the job that has this id. */
export interface ToWorker {
  id: number;
  job?: PageJob;
}

/** A job sends any number of values and then one `ended`, even if it was cancelled. */
export type FromWorker = { id: number } & (
  | { value: unknown }
  | { ended: true; error?: string; fault?: Fault }
);
