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
  async roll(script, given) {
    const pyodide = await bytecode();
    (await import("../site/static/engine/python.js")).workerModule(pyodide, "library");
    let seconds;
    pyodide.setStdout({ batched: (line) => (seconds = Number(line)) });
    pyodide.globals.set("given", given);
    pyodide.runPython(
      "import io, sys; sys.argv[1:] = ['fudgenotation']; sys.stdin = io.StringIO(given)",
    );
    pyodide.runPython(script);
    return seconds;
  },
};

onmessage = ({ data: [job, ...values] }) =>
  JOBS[job](...values).then(postMessage, (error) => postMessage(new Error(error.message)));
