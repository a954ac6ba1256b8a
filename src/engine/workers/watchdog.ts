const MOST_STILL_SECONDS = 10;

/**
 * Notices a worker that is stuck in a plug-in's code. A working thread keeps changing `pulse`, which
 * is shared memory (see heartbeat.ts). If that stands still while the worker has jobs, `onStuck` is called.
 */
export class Watchdog {
  private readonly timer: ReturnType<typeof setInterval>;
  private jobs = 0;

  constructor(pulse: Int32Array, onStuck: (cause: string) => void) {
    // It counts its own ticks and not the clock, so a laptop may sleep in mid-run.
    let [last, still] = [0, 0];
    this.timer = setInterval(() => {
      const beat = Atomics.load(pulse, 0);
      still = this.jobs > 0 && beat !== 0 && beat === last ? still + 1 : 0;
      last = beat;
      if (still === MOST_STILL_SECONDS)
        onStuck(`a turn of the plug-in has not returned in ${still} seconds`);
    }, 1000);
  }

  asked(): void {
    this.jobs++;
  }

  answered(): void {
    this.jobs--;
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
