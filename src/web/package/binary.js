// The WebAssembly module travels as text, so that nothing has to be fetched or found on disk. Its
// network and tables make it large, so it is gzipped first.

import { BASE64 } from "./base64.js";

export function moduleBytes() {
  const text = atob(BASE64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
