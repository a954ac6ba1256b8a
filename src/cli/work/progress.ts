// Shows how far a run has got, and how long it has to go, on standard error.
import { createRequire } from "node:module";
import type { SingleBar } from "cli-progress";
import type { Progress, WorkOptions } from "../../engine/workers/context.js";
import { counted } from "../../words.js";
import type { Invocation } from "../options.js";
import { workersOf } from "../options.js";

/** Seconds before the bar appears, before the pace is trusted, and past which a run is long. */
const BAR_AFTER = 0.6;
const ESTIMATE_AFTER = 1.5;
const LONG = 10;
const VERBS: Record<Progress["stage"], string> = {
  simulate: "Rolling",
  exact: "Computing",
  check: "Checking",
};

export function duration(seconds: number): string {
  if (seconds < 100)
    return counted(seconds < 30 ? Math.ceil(seconds) : Math.round(seconds / 5) * 5, "second");
  if (seconds < 6000) return counted(Math.round(seconds / 60), "minute");
  return seconds < 48 * 3600
    ? counted(Math.round(seconds / 3600), "hour")
    : counted(Math.round(seconds / 86_400), "day");
}

/** A bar on a terminal. Elsewhere, one line when a run turns out to be long, and another if that doubles. */
class Meter {
  private bar: SingleBar | undefined;
  private started = 0;
  /** The time and the work done when the pace began to be measured. */
  private warm: { at: number; done: number } | undefined;
  /** The last total time that was announced. Another line is written if the estimate is twice this. */
  private announced: number;

  constructor(announce: boolean) {
    this.announced = announce ? LONG / 2 : Infinity;
  }

  update({ stage, done, total }: Progress): void {
    const now = performance.now() / 1000;
    if (done === 0) {
      this.started = now;
      this.warm = undefined;
      return;
    }
    // The first jobs include starting the workers and compiling, so the pace is taken after them.
    const elapsed = now - this.started;
    if (elapsed > BAR_AFTER / 2) this.warm ??= { at: now, done };
    if (!this.warm || elapsed < BAR_AFTER || done <= this.warm.done) return;
    // Work is reported in lumps, so the time since then may hold almost none. The pace of the
    // whole run, start-up included, is then the better guide.
    const pace = Math.min((now - this.warm.at) / (done - this.warm.done), elapsed / done);
    const left = pace * (total - done);
    if (process.stderr.isTTY) this.draw(done / total, `${VERBS[stage]}, ${duration(left)} left`);
    else if (elapsed > ESTIMATE_AFTER && elapsed + left > 2 * this.announced) {
      this.announced = elapsed + left;
      process.stderr.write(`${VERBS[stage]} will take about ${duration(elapsed + left)}.\n`);
    }
  }

  private draw(share: number, words: string): void {
    if (!this.bar) {
      const { SingleBar, Presets }: typeof import("cli-progress") = createRequire(import.meta.url)(
        "cli-progress",
      );
      this.bar = new SingleBar(
        {
          format: "{bar} {percentage}% {words}",
          barsize: 30,
          clearOnComplete: true,
          linewrap: true,
        },
        Presets.shades_classic,
      );
      this.bar.start(1, share, { words });
      process.once("exit", () => this.stop());
    }
    this.bar.update(share, { words });
  }

  stop(): void {
    this.bar?.stop();
  }
}

/**
 * Runs `work` on the workers that were asked for, showing its progress on standard error. A command
 * that prints its own estimate of the time turns `announce` off.
 */
export async function withProgress<T>(
  { options, plugins }: Invocation,
  work: (options: WorkOptions) => Promise<T>,
  { announce = true } = {},
): Promise<T> {
  const workers = workersOf(options);
  const meter = new Meter(announce);
  try {
    return await work({ workers, plugins, onProgress: (progress) => meter.update(progress) });
  } finally {
    meter.stop();
  }
}
