// What time_engine.js times in a worker.

/** Pyodide with the standard library as the build packs it, and none of our code imported. */
async function bytecode() {
  const { RUNTIME, downloads } = await import("../site/static/engine/downloads.js");
  const { startPython } = await import("../site/static/engine/python.js");
  return (await startPython(downloads(RUNTIME), ["core"])).pyodide;
}

const JOBS = {
  stock: async () => (await (await import("./pyodide/pyodide.mjs")).loadPyodide()).runPython("0"),
  bytecode: async () => (await bytecode()).runPython("0"),
  async printedBy(program) {
    const pyodide = await bytecode();
    (await import("../site/static/engine/python.js")).workerModule(pyodide, "library");
    const lines = [];
    pyodide.setStdout({ batched: (line) => lines.push(line) });
    pyodide.runPython(program);
    return lines;
  },
};

onmessage = ({ data: [job, ...values] }) =>
  JOBS[job](...values).then(postMessage, (error) => postMessage(new Error(error.message)));
