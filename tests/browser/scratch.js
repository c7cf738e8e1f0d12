// A scratch folder, and the program at work in it.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/chuhe");
export const cases = join(root, "../shared/cases/games");
export const folder = mkdtempSync(join(tmpdir(), "chuhe-pages-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** @param {string[]} args */
export const chuhe = (...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
/** @param {string} name */
export const read = (name) => readFileSync(join(folder, name), "utf8");
/** @type {(name: string, text: string) => void} */
export const write = (name, text) => writeFileSync(join(folder, name), text, { mode: 0o755 });

export const HOSTILE = ["</script><img src=x onerror=alert(1)>", "<!--<script>\"'&amp; \\ {{x}} 楚河</title>"];
