// The worker's side of the page's jobs. It compiles the rules that a job names, runs the job, and
// turns an error into a message with its place in those rules.

import { diceAreFair } from "../../src/analysis/interactive/dice-check.js";
import { messageOf } from "../../src/errors.js";
import { mistakeIn } from "../../src/language/source.js";
import { rollsIn } from "../../src/language/syntax/rolls.js";
import { runScenario } from "../../src/runner/run.js";
import type { Link } from "../../src/scenario/link/index.js";
import { outlineOfSystem, startingValues } from "../../src/scenario/link/outline.js";
import type { LinkRules } from "../../src/scenario/link/rules.js";
import { formulaText, readLayer } from "../../src/scenario/parse/layers.js";
import { systemOf } from "./compile.js";
import type {
  Fault,
  FromWorker,
  PageJob,
  RulesCheck,
  SentLink,
  SentRules,
  ToWorker,
} from "./messages.js";
import { runTask } from "./tasks.js";

const EMPTY = "there is nothing here yet. Type a roll, such as 4d6kh3, or start from an example";

function rulesOf(rules: SentRules): LinkRules {
  const system = systemOf(rules);
  const entries = Object.entries(rules.formulas ?? {}).map(([name, typed]) => ({ name, typed }));
  return { system, text: rules.text, formulas: readLayer(system, entries).rules };
}

function pinOf(
  rules: LinkRules,
  { pin, pinRules: sent }: SentLink,
): Pick<Link, "pin" | "pinRules"> {
  try {
    const pinRules = sent && rulesOf(sent);
    return { pin: pin && { ...startingValues((pinRules ?? rules).system), ...pin }, pinRules };
  } catch {
    // The pinned odds are a job of their own, which reports this.
    return {};
  }
}

/** A link as it was sent, with its systems compiled. */
function linkOf(link: SentLink): Link {
  const rules = rulesOf(link);
  const set = { ...startingValues(rules.system), ...link.set };
  const { pin, pinRules } = pinOf(rules, link);
  return { ...link, ...rules, set, pin, pinRules };
}

/** Where an error lies in some rules, if it lies in them. */
function faultIn(
  { system, text = "", formulas = {} }: SentRules,
  error: unknown,
): Fault | undefined {
  const mistake = mistakeIn(error);
  // It is in an example that the text extends, so its line is not one of the editor's.
  if (mistake?.file !== undefined && mistake.file !== `${system}.rules`)
    return { problem: `in ${mistake.file}, line ${mistake.line}: ${mistake.problem}` };
  if (mistake?.formula === undefined) return mistake;
  const rule = Object.keys(formulas).find(
    (name) => formulaText(formulas[name]) === mistake.formula,
  );
  if (rule) return { ...mistake, rule };
  const roll = rollsIn(text)?.find(({ formula }) => formula === mistake.formula);
  return roll && { ...mistake, line: roll.line, column: roll.column + mistake.column - 1 };
}

function check(rules: SentRules): RulesCheck {
  if (rules.text?.trim() === "") return { faults: [{ problem: EMPTY }] };
  const faults: Fault[] = [];
  const attempt = <T>(read: () => T, rule?: string): T | undefined => {
    try {
      return read();
    } catch (error) {
      faults.push({ problem: messageOf(error), ...faultIn(rules, error), rule });
      return undefined;
    }
  };
  const system = attempt(() => systemOf(rules));
  if (!system) return { faults };
  for (const [name, typed] of Object.entries(rules.formulas ?? {}))
    attempt(() => readLayer(system, [{ name, typed }]), name);
  return { outline: rules.text === undefined ? undefined : outlineOfSystem(system), faults };
}

let fair: Promise<boolean> | undefined;

function isFair(): Promise<boolean> {
  fair ??= diceAreFair(runScenario);
  return fair;
}

async function perform(
  job: PageJob,
  signal: AbortSignal,
  show: (value: unknown) => void,
): Promise<void> {
  if (job.name === "check") return show(job.rules.map(check));
  if (job.name === "dice") return show(await isFair());
  if (job.name === "file")
    return show(Reflect.apply((await import("./files.js"))[job.action], undefined, job.args));
  await runTask(job.name, linkOf(job.link), job.input, { signal, isFair }, show);
}

const running = new Map<number, AbortController>();

export async function serve(
  { id, job }: ToWorker,
  post: (answer: FromWorker) => void,
): Promise<void> {
  if (!job) return running.get(id)?.abort();
  const controller = new AbortController();
  running.set(id, controller);
  try {
    await perform(job, controller.signal, (value) => post({ id, value }));
    post({ id, ended: true });
  } catch (error) {
    const fault = "link" in job ? faultIn(job.link, error) : undefined;
    post({ id, ended: true, error: fault?.problem ?? messageOf(error), fault });
  } finally {
    // A task may have several runs, and one can outlast the failure of another.
    controller.abort();
    running.delete(id);
  }
}
