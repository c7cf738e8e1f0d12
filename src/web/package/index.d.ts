import type { GameRecord, Refusal } from "./bindings.js";

export { Game, GameRecord, type Notation, type Refusal, type Result, type Ruling } from "./bindings.js";

/**
 * The games in a file, whatever its format, notation and encoding. A game that cannot be read is a
 * `Refusal`, and the next follows it. A file with no game gives one.
 */
export function readRecords(file: Uint8Array | string): Generator<GameRecord | Refusal, void>;

export interface Engine {
  /** Gives it a line of UCI or UCCI. */
  send(line: string): void;
  /** Ends it at once, where `quit` would wait for its turn. */
  terminate(): void;
}

/** Starts the engine in a worker. `hear` gets each line that it says. */
export function startEngine(hear: (line: string) => void): Engine;
