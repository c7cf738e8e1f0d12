// `node benches/web.js [PROGRAM]`: the speed of `bench` in WebAssembly, as a share of the program's.
// It needs `.ci/package wasm32-unknown-unknown` and, by default, `cargo build --release`.

import { execFileSync } from "node:child_process";
import { startEngine } from "../target/web/package/index.js";

const ROUNDS = 9;
const program = process.argv[2] ?? "target/release/chuhe";

/** @type {(line: string) => void} */
let hear;
const engine = startEngine((line) => hear(line));
/** @returns {Promise<string>} */
function benchInWorker() {
  engine.send("bench");
  return new Promise((resolve) => {
    hear = resolve;
  });
}

const figures = (/** @type {string} */ text) => (text.match(/(\d+) nodes (\d+) nps/) ?? []).slice(1).map(Number);

// The first run is slower, while V8 optimises the module.
console.log(`warming up: ${await benchInWorker()}`);
const shares = [];
for (let round = 0; round < ROUNDS; round++) {
  const [nodes, speed] = figures(execFileSync(program, ["bench"], { encoding: "utf8", stdio: "pipe" }));
  const [webNodes, webSpeed] = figures(await benchInWorker());
  if (webNodes !== nodes) throw new Error(`${webNodes} nodes against ${nodes}: these are not the same engine`);
  console.log(`${webSpeed} nps against ${speed}`);
  shares.push(webSpeed / speed);
}
engine.terminate();
const sorted = shares.sort((a, b) => a - b).map((share) => share.toFixed(2));
console.log(`median share ${sorted[ROUNDS >> 1]}, from ${sorted[0]} to ${sorted[ROUNDS - 1]}`);
