import type { System } from "../systems/definition.js";
import type { Crew } from "./crew.js";
import { within } from "./deadline.js";
import { perform } from "./job.js";
import { pause } from "./pause.js";

/** In all, the calling thread works this long before it starts a worker. Most single questions need less. */
const HEAD_START_MS = 100;

/** The calling thread as a crew of one, which lets other events in between its slices of work. */
export function inlineCrew(system: System): Crew {
  return {
    size: 1,
    async perform(_member, job) {
      await pause();
      return perform([system], job);
    },
    close() {},
  };
}

/** `crew`, but the first moments of work are done here: a thread takes longer to start than a short run does. */
export function withHeadStart(crew: Crew, system: System): Crew {
  let left = HEAD_START_MS;
  return {
    ...crew,
    async perform(member, job, onPartial) {
      const started = performance.now();
      const reply = left > 0 ? within(left, () => perform([system], job)) : undefined;
      left -= performance.now() - started;
      return reply ?? crew.perform(member, job, onPartial);
    },
  };
}
