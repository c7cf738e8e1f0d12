// The engine in a worker: a UCI or UCCI line in each message, either way.

import { moduleBytes } from "./binary.js";
import { serve } from "./bindings.js";
import { runLoop } from "./host.js";

const nodePort = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort;
const port = nodePort ?? self;
const owner = { send: (/** @type {string} */ line) => port.postMessage(line), close: () => port.close() };
const started = moduleBytes().then((bytes) => runLoop(bytes, serve, owner));
// A browser drops messages that have no listener, so early ones wait here, in order.
port.addEventListener("message", async (event) => (await started)(`${/** @type {MessageEvent} */ (event).data}`));
