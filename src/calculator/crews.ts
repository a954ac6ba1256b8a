import { type Crew, hiredCrew } from "../engine/crew.js";
import { CALCULATOR_WORKER } from "../generated/calculator-worker.js";

/** A page opened from a file can start only classic workers, and only from a blob. */
const source = URL.createObjectURL(new Blob([CALCULATOR_WORKER], { type: "text/javascript" }));

function webCrew(size: number): Crew {
  return hiredCrew(size, (reply, die) => {
    const worker = new Worker(source);
    worker.onmessage = ({ data }) => reply(data);
    worker.onerror = ({ message }) => die(message ?? "it could not be started");
    return { send: (job) => worker.postMessage(job), stop: () => worker.terminate() };
  });
}

/** The main answer has a worker to itself, so that it never waits behind a surface. */
export const answerCrew = webCrew(1);
export const sideCrew = webCrew(Math.max(1, Math.min(3, navigator.hardwareConcurrency - 1)));
