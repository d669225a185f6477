// Runs packs.py under Pyodide, since only the Python that reads bytecode can write it.

import { readFile } from "node:fs/promises";
import { loadPyodide } from "pyodide";

const [sources, packs] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/sources", sources);
pyodide.mountNodeFS("/packs", packs);
const atStart = pyodide.runPython("import sys; list(sys.modules)");
try {
  pyodide.runPython(await readFile(new URL("packs.py", import.meta.url), "utf8"));
  pyodide.globals.get("main")(atStart);
} catch (error) {
  console.error(error.message); // Node would show a megabyte of Pyodide's source with it
  process.exit(1);
}
