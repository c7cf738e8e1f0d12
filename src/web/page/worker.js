// The page's worker. Its first message is the compiled module, and the rest are for `adviser.rs`.

import { advise } from "../package/bindings.js";
import { runLoop } from "../package/host.js";

self.onmessage = ({ data: module }) => {
  const tell = runLoop(module, advise, { send: (answer) => postMessage(answer), close });
  self.onmessage = ({ data }) => tell(data);
};
