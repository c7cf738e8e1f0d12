// Reading records.

import { RecordReader } from "./bindings.js";

/** @param {Uint8Array | string} file */
export function* readRecords(file) {
  // The byte order mark leaves no doubt of the encoding.
  const reader = new RecordReader(typeof file === "string" ? new TextEncoder().encode(`\ufeff${file}`) : file);
  try {
    for (let record = reader.read(); record; record = reader.read()) yield record;
  } finally {
    reader.free();
  }
}
