// Starts Pyodide, lends it the tests' folder and a way to run paintscript, and leaves the rest to judge.py.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/tests", fileURLToPath(new URL("..", import.meta.url)));
pyodide.registerJsModule("_node", {
  argv: process.argv.slice(2),
  /** @param {string} binary @param {string} input */
  run(binary, input) {
    const ran = spawnSync(binary, ["run", "-"], { input, encoding: "utf8", maxBuffer: 2 ** 26 });
    return { status: ran.status ?? -1, stdout: ran.stdout, stderr: ran.error?.message ?? ran.stderr };
  },
});
process.exitCode = pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path.append("/tests/differential")
import judge
judge.main()
`);
