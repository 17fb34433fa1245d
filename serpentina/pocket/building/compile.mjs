// Runs compiling.py in Pyodide, on the zip files named. It is run beside Pyodide's own files.

import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

// Print only the error. Node.js would quote its source line, and minified Pyodide is one huge line.
process.on("uncaughtException", (error) => {
  console.error(String(error).trim().split("\n").at(-1));
  process.exit(1);
});

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/python", "python");
pyodide.runPython(readFileSync("compiling.py", "utf8"));
for (const archive of process.argv.slice(2)) pyodide.globals.get("compile_archive")(`/python/${archive}`);
