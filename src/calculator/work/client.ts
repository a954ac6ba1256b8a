// The page's side of its Web Workers: it sends them requests, passes on their answers, and replaces
// a worker that is stuck or has used much memory.
import type {
  Files,
  FromWorker,
  PageJob,
  SentRules,
  ToWorker,
} from "../../../workers/calculator/messages.js";
import type { InputOf, ShowOf, TaskName } from "../../../workers/calculator/tasks.js";
import { RunError } from "../../errors.js";
import { CALCULATOR_WORKER } from "../../generated/calculator-worker.js";
import type { Link } from "../../scenario/link/index.js";
import { hasChoices, type LinkRules } from "../../scenario/link/rules.js";

/**
 * Work is split into three lanes, each with its own worker, so that the form never waits for dice,
 * and the main answer never waits for side work such as the surface.
 */
export type Lane = "form" | "answer" | "side";

/** A worker that has not dropped cancelled work in so many milliseconds is stuck in the rules, and is replaced. */
const GRACE = 300;

/**
 * Work that takes more milliseconds than this to show anything is heavy: it may have filled the
 * worker's caches.
 */
const HEAVY = 1500;

/** A page opened from a file can start only classic workers, and only from a blob. */
const SOURCE = URL.createObjectURL(new Blob([CALCULATOR_WORKER], { type: "text/javascript" }));

interface Call {
  job: PageJob;
  started: number;
  /** The milliseconds until it first showed anything, if it has. */
  firstWait?: number;
  show(value: never): void;
  resolve(): void;
  reject(error: unknown): void;
}

let lastId = 0;
const watchers = new Set<() => void>();

function notify(): void {
  for (const watcher of watchers) watcher();
}

/** A worker that is started when it is needed, and replaced when it does not respond. */
class LaneWorker {
  readonly calls = new Map<number, Call>();
  private readonly cancelled = new Map<number, number>();
  private worker?: Worker;
  /**
   * When the worker finished loading. Waits are timed from then, as a slow start says nothing of
   * the work.
   */
  private loadedAt = Infinity;
  /** Whether the worker has done heavy work. It is then ended as soon as it is idle, to free its memory. */
  heavy = false;
  /**
   * Whether it has cached a game's best play, which What now? will ask about. It is then never
   * ended for being heavy.
   */
  holdsBestPlay = false;

  /** If it fails through a mistake in the rules, the error has that as its `fault`. */
  call(job: PageJob, signal: AbortSignal, show: Call["show"]): Promise<void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const id = ++lastId;
      this.calls.set(id, { job, show, resolve, reject, started: performance.now() });
      this.post({ id, job });
      signal.addEventListener("abort", () => {
        if (!this.take(id)) return;
        reject(signal.reason);
        this.post({ id });
        this.replaceIfStuck(id);
      });
      notify();
    });
  }

  /** Replaces the worker unless it confirms in time that a cancelled call has ended. */
  private replaceIfStuck(id: number): void {
    const check = (): void =>
      performance.now() - this.loadedAt < GRACE ? this.replaceIfStuck(id) : this.replace();
    this.cancelled.set(id, window.setTimeout(check, GRACE));
  }

  private take(id: number): Call | undefined {
    const call = this.calls.get(id);
    this.calls.delete(id);
    notify();
    return call;
  }

  private post(message: ToWorker): void {
    if (!this.worker) {
      this.worker = new Worker(SOURCE);
      this.worker.onmessage = ({ data }) => {
        if (data === "ready") this.loadedAt = performance.now();
        else this.receive(data);
      };
      this.worker.onerror = ({ message = "a worker could not be started" }) => {
        for (const id of [...this.calls.keys()])
          this.take(id)?.reject(new RunError(`the rules could not be run (${message})`));
        this.replace();
      };
    }
    this.worker.postMessage(message);
  }

  private receive(answer: FromWorker): void {
    const { id } = answer;
    if ("value" in answer) {
      const call = this.calls.get(id);
      if (!call) return;
      call.firstWait ??= performance.now() - Math.max(call.started, this.loadedAt);
      this.heavy ||= call.firstWait > HEAVY && !this.holdsBestPlay;
      call.show(answer.value as never);
      notify();
      return;
    }
    clearTimeout(this.cancelled.get(id));
    this.cancelled.delete(id);
    const { error, fault } = answer;
    const call = this.take(id);
    if (error === undefined) call?.resolve();
    else call?.reject(Object.assign(new RunError(error), { fault }));
    if (this.heavy && this.calls.size === 0) this.replace();
  }

  /** Ends the worker, and begins again in a new one whatever is still wanted. */
  private replace(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.loadedAt = Infinity;
    this.heavy = false;
    for (const timer of this.cancelled.values()) clearTimeout(timer);
    this.cancelled.clear();
    for (const [id, { job }] of this.calls) this.post({ id, job });
  }
}

const LANES: Record<Lane, LaneWorker> = {
  form: new LaneWorker(),
  answer: new LaneWorker(),
  side: new LaneWorker(),
};

/** Resolves once the main answer has its first figures. */
function firstFigures(): Promise<void> {
  return new Promise((resolve) => {
    const watcher = (): void => {
      if ([...LANES.answer.calls.values()].some(({ firstWait }) => firstWait === undefined)) return;
      watchers.delete(watcher);
      resolve();
    };
    watchers.add(watcher);
    watcher();
  });
}

export function sentRules({ system, text, formulas }: LinkRules): SentRules {
  return { system: system.name, text, formulas };
}

/**
 * Runs a task in a lane's worker. Side work waits for the main answer's first figures. If those
 * were heavy, it runs in the same worker, so that two do not fill their caches at once.
 */
export async function ask<Name extends TaskName>(
  name: Name,
  link: Link,
  input: InputOf<Name>,
  { lane, signal }: { lane: Lane; signal: AbortSignal },
  show: ShowOf<Name>,
): Promise<void> {
  if (lane === "side") await firstFigures();
  if (lane === "answer") LANES.answer.holdsBestPlay = hasChoices(link.system);
  const sent = { ...link, ...sentRules(link), pinRules: link.pinRules && sentRules(link.pinRules) };
  const worker = lane === "side" && LANES.answer.heavy ? LANES.answer : LANES[lane];
  await worker.call({ name, link: sent, input }, signal, show);
}

/** The answer to a job that has only one. */
export async function askOnce<T>(job: PageJob, signal = new AbortController().signal): Promise<T> {
  let answer: T | undefined;
  await LANES.form.call(job, signal, (value) => {
    answer = value;
  });
  return answer as T;
}

export function fileJob<Action extends keyof Files>(
  action: Action,
  ...args: Parameters<Files[Action]>
): Promise<ReturnType<Files[Action]>> {
  return askOnce({ name: "file", action, args });
}

/** Tells `watch` whether any worker is busy, whenever that may have changed. Returns the way to stop. */
export function watchWorkers(watch: (running: boolean) => void): () => void {
  const watcher = (): void => watch(Object.values(LANES).some(({ calls }) => calls.size > 0));
  watchers.add(watcher);
  watcher();
  return () => watchers.delete(watcher);
}
