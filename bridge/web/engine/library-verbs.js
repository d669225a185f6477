// The library's side in a worker, in a browser or in Node.

import { FudgeError } from "./calls.js";
import { startPython, workerModule } from "./python.js";

/** @param {(url: string) => import("./python.js").Files} filesAt */
export function libraryVerbs(filesAt) {
  /** @type {Awaited<ReturnType<typeof startPython>>} */
  let python;
  /** @type {(verb: string, request: string) => string} */
  let call;
  /** @type {Promise<void> | undefined} */
  let validation;

  async function addValidation() {
    try {
      await python.add("table");
    } catch (error) {
      validation = undefined;
      throw error;
    }
    python.pyodide.pyimport("sys").path_importer_cache.clear(); // it lists each folder's files
  }

  return {
    /** @param {string} url */
    async start(url) {
      python = await startPython(filesAt(url), ["core"]);
      call = workerModule(python.pyodide, "library").call;
    },

    /**
     * @param {string} verb
     * @param {string} request
     * @param {boolean} readsRuleset
     */
    async library(verb, request, readsRuleset) {
      if (readsRuleset) await (validation ??= addValidation());
      const { value, error } = JSON.parse(call(verb, request));
      if (error) throw new FudgeError(error);
      return value;
    },
  };
}
