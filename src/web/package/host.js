// The worker's side of `host.rs`: it holds the messages, and suspends and resumes the module.

import { connect, initSync } from "./bindings.js";

/** @typedef {Record<`asyncify_${"start" | "stop"}_${"unwind" | "rewind"}`, (stack?: number) => void>} Asyncify */

/** Calls back once waiting messages have been heard. A timer would idle for 4 ms each time. */
function turnTaker(/** @type {() => void} */ resume) {
  // Node would serve a channel that keeps posting to itself before any other.
  if (typeof setImmediate === "function") return () => void setImmediate(resume);
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = resume;
  return () => port2.postMessage(null);
}

/**
 * Runs one of the module's loops, and returns the way to give it a message.
 * @param {BufferSource | WebAssembly.Module} module
 * @param {() => void} loop
 * @param {{ send: (message: string) => void, close: () => void }} owner
 * @returns {(message: string) => void}
 */
export function runLoop(module, loop, { send, close }) {
  const asyncify = /** @type {Asyncify} */ (/** @type {unknown} */ (initSync({ module })));
  /** @type {string[]} */
  const messages = [];
  /** @type {"running" | "paused" | "waiting"} */
  let state = "running";
  const resumeSoon = turnTaker(resume);

  const stack = connect({
    send,
    receive: () => messages.shift(),
    hasMessage: () => messages.length > 0,
    /** It is called again when the stack has been rebuilt. @param {boolean} untilMessage */
    pause(untilMessage) {
      if (state === "running") {
        state = untilMessage ? "waiting" : "paused";
        asyncify.asyncify_start_unwind(stack);
      } else {
        state = "running";
        asyncify.asyncify_stop_rewind();
      }
    },
  });

  function run() {
    loop();
    if (state === "running") return close();
    asyncify.asyncify_stop_unwind();
    if (state === "paused") resumeSoon();
  }

  function resume() {
    asyncify.asyncify_start_rewind(stack);
    run();
  }

  run();
  return (message) => {
    messages.push(message);
    if (state === "waiting") resume();
  };
}
