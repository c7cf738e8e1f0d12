// The engine in a worker: a UCI or UCCI line in each message, either way.

import { moduleBytes } from "./binary.js";
import { serve } from "./bindings.js";
import { runLoop } from "./host.js";

const nodePort = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort;
const port = nodePort ?? self;
const tell = runLoop(moduleBytes(), serve, { send: (line) => port.postMessage(line), close: () => port.close() });
port.addEventListener("message", (event) => tell(`${/** @type {MessageEvent} */ (event).data}`));
