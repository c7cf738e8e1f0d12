// The npm package. `index.d.ts` documents it.

import { moduleBytes } from "./binary.js";
import init from "./bindings.js";

export { Game, GameRecord } from "./bindings.js";
export { readRecords } from "./records.js";

await init({ module_or_path: await moduleBytes() });

/** @param {(line: string) => void} hear */
export function startEngine(hear) {
  const threads = globalThis.process?.getBuiltinModule?.("node:worker_threads");
  // Bundlers know a worker by this very form.
  const worker = threads
    ? new threads.Worker(new URL(import.meta.resolve("./worker.js")), { execArgv: [] }).on("message", hear)
    : new Worker(new URL("./worker.js", import.meta.url));
  if ("onmessage" in worker) worker.onmessage = ({ data }) => hear(data);
  return { send: (/** @type {string} */ line) => worker.postMessage(line), terminate: () => void worker.terminate() };
}
