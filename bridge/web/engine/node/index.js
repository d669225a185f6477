// `import { load } from "fudgenotation"`, in Node.

import { Worker } from "node:worker_threads";
import { Caller } from "../calls.js";
import { RUNTIME } from "../downloads.js";
import { startLibrary } from "../library.js";

export { FudgeError } from "../calls.js";

/** @type {typeof import("../index.js").load} */
export function load() {
  // The program's own flags, such as --input-type, may not suit a worker.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
  // The worker keeps the program running only while a call waits.
  const caller = new Caller((call) => {
    worker.ref();
    worker.postMessage(call);
  });
  worker.on("message", (reply) => {
    caller.hear(reply);
    if (caller.isIdle) worker.unref();
  });
  worker.on("error", (error) => caller.end(`The dice engine stopped. ${error}`));
  return startLibrary(caller, RUNTIME, () => worker.terminate());
}
