// Runs pack.py in Pyodide under Node, because bytecode must come from the Python that will run it.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [pyodideFolder, sources] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodideFolder}/pyodide.mjs`).href);
// The same bytes from each build, and no column numbers, which only underline tracebacks.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/sources", sources);
pyodide.runPython(readFileSync(new URL("pack.py", import.meta.url), "utf8"));
