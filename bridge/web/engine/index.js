// `import { load } from "fudgenotation"`, in a browser.

import { Caller } from "./calls.js";
import { RUNTIME } from "./downloads.js";
import { startLibrary } from "./library.js";

export { FudgeError } from "./calls.js";

/** @typedef {import("./library-types.js").Library} Library */
/** @typedef {import("./library-types.js").Result} Result */
/** @typedef {import("./library-types.js").Outcome} Outcome */
/** @typedef {import("./library-types.js").Odds} Odds */
/** @typedef {import("./library-types.js").Ruleset} Ruleset */
/** @typedef {import("./library-types.js").RollOptions} RollOptions */

/**
 * Starts the engine in a worker of its own.
 * @param {import("./library-types.js").LoadOptions} [options]
 */
export async function load({ runtime = RUNTIME, onProgress } = {}) {
  const worker = new Worker(new URL("./library-worker.js", import.meta.url), { type: "module" });
  const caller = new Caller((call) => worker.postMessage(call));
  worker.onmessage = ({ data }) => (data.reply ? caller.hear(data) : onProgress?.(data.progress));
  worker.onerror = () => caller.end("The dice engine did not start. Its worker did not load.");
  const folder = new URL(runtime, location.href).href.replace(/\/?$/, "/");
  return startLibrary(caller, folder, () => worker.terminate());
}
