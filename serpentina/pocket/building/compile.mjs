// Runs the named function of compiling.py in Pyodide. It is run beside Pyodide's own files.

import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

// Print only the error. Node.js would quote its source line, and minified Pyodide is one huge line.
process.on("uncaughtException", (error) => {
  console.error(
    String(error)
      .match(/^\w*Error.*/gm)
      ?.at(-1) ?? String(error),
  );
  process.exit(1);
});

// A traceback needs no columns, and their tables are large.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/python", "python");
pyodide.runPython(readFileSync("compiling.py", "utf8"));
pyodide.globals.get(process.argv[2])();
