// `node assemble.js FOLDER VERSION`: makes `package/` and `chuhe.html` from the bindings in that folder.

import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

const [built, version] = [resolve(process.argv[2]), process.argv[3]];
const [sources, packed] = [import.meta.dirname, join(built, "package")];
const read = (/** @type {string} */ path) => readFileSync(path, "utf8");

const IMPORT = /^import [^;]*?"([^"]+)";$/gm;

/**
 * A module and all that it imports, as one script with one scope. Only such a script can be a
 * worker of a page that is opened from disk.
 * @param {string} path
 * @param {Set<string>} seen
 * @returns {string}
 */
function joined(path, seen = new Set()) {
  if (seen.has(path)) return "";
  seen.add(path);
  const text = read(existsSync(path) ? path : join(packed, basename(path)));
  const imported = [...text.matchAll(IMPORT)].map(([, name]) => joined(resolve(dirname(path), name), seen));
  const own = text.replace(IMPORT, "").replace(/^export \{.*?(\w+) as default.*$/m, "const init = $1;");
  return imported.join("") + own.replace(/^export /gm, "");
}

/** The page's template, which names its parts as those of the viewer do. @type {(path: string) => string} */
const expanded = (path) =>
  read(path).replace(/\{% include "(.+?)" %\}/g, (_, name) => expanded(resolve(dirname(path), name)));

const binary = readFileSync(join(built, "chuhe.wasm"));
cpSync(join(sources, "package"), packed, { recursive: true, filter: (path) => basename(path) !== "host.js" });
for (const name of ["bindings.js", "bindings.d.ts"]) cpSync(join(built, name), join(packed, name));
cpSync(join(sources, "../../LICENSE"), join(packed, "LICENSE"));
cpSync(join(sources, "../../docs/web.md"), join(packed, "README.md"));
const manifest = JSON.parse(read(join(packed, "package.json")));
writeFileSync(join(packed, "package.json"), JSON.stringify({ ...manifest, version }, null, 2));
writeFileSync(join(packed, "base64.js"), `export const BASE64 = "${gzipSync(binary).toString("base64")}";\n`);
writeFileSync(join(packed, "worker.js"), `"use strict";\n${joined(join(sources, "package/worker.js"))}`);

const bindings = await import(`${pathToFileURL(join(packed, "bindings.js"))}`);
bindings.initSync({ module: binary });
/** @type {Record<string, string>} */
const parts = {
  shared: bindings.sharedData(),
  worker: joined(join(sources, "page/worker.js")),
  script: joined(join(sources, "page/main.js")),
};
const page = expanded(join(sources, "page/page.html")).replace(/\{\{ (\w+) \}\}/g, (_, name) => parts[name]);
writeFileSync(join(built, "chuhe.html"), page);
