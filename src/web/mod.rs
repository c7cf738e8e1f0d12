//! Chuhe as WebAssembly: what the npm package and the page call. `docs/web.md` is their manual.
//!
//! | Here | Is |
//! | --- | --- |
//! | `host`, `dialogue` | The worker that speaks UCI and UCCI |
//! | `game`, `record` | Rules and records for JavaScript |
//! | `adviser`, `sheet` | The page's own worker, and the game that it shows |
//! | `package/`, `page/` | The JavaScript of each |
//! | `bindgen/`, `assemble.js` | The tools with which `.ci/package` builds them |

mod adviser;
mod dialogue;
mod game;
mod host;
mod record;
mod sheet;
mod values;
