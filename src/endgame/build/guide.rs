//! Condensing tables into the guide that is built in.

use miniz_oxide::deflate::compress_to_vec;

use super::{BuildError, one_attacker_set, sealed};
use crate::board::Kind;
use crate::endgame::material::ARMS;
use crate::endgame::table::BLOCK_LEN;
use crate::endgame::value::{DRAW, Turn};
use crate::endgame::{Material, Table, Tables, guide};

/// The endings of the built-in guide, without those that they need. Two horses, or a horse and a
/// cannon, nearly always win. Three soldiers against more guards would take too much room.
pub fn guide_set() -> Vec<Material> {
    let named = [
        "KRvKAABB",
        "KPPvKAABB",
        "KNPvKAABB",
        "KCPvKAABB",
        "KCCvKAABB",
        "KPPPvKAA",
        "KPPPvKAB",
        "KPPPvKBB",
    ];
    let named = named.map(|name| name.parse().expect("it is spelt right"));
    let is_cannon =
        |material: &Material| material.attackers == ARMS.map(|arm| u8::from(arm == Kind::Cannon));
    one_attacker_set().into_iter().filter(is_cannon).chain(named).collect()
}

/// The file of a guide to all of some tables.
pub fn condense(tables: &Tables) -> Result<Vec<u8>, BuildError> {
    let mut parts = Vec::new();
    for material in tables.materials() {
        let runs = |turn| {
            packed_runs(tables.get(material)?, turn).map(|runs| [vec![turn as u8], runs].concat())
        };
        let [attack, defence] =
            Turn::BOTH.map(|turn| runs(turn).ok_or(BuildError::Needs(material)));
        parts.extend([
            material.to_string().into_bytes(),
            std::cmp::min_by_key(attack?, defence?, Vec::len),
        ]);
    }
    Ok(sealed(guide::FORMAT, parts))
}

fn packed_runs(table: &Table, turn: Turn) -> Option<Vec<u8>> {
    let (mut runs, mut length, mut is_won) = (Vec::new(), 0_u32, false);
    for block in 0..table.material().entries().div_ceil(BLOCK_LEN as u64) {
        for entry in table.unpack(turn, block as usize)? {
            if (entry != DRAW) != is_won {
                while length >= 0x80 {
                    runs.push(length as u8 | 0x80);
                    length >>= 7;
                }
                runs.push(length as u8);
                (length, is_won) = (0, !is_won);
            }
            length += 1;
        }
    }
    Some(compress_to_vec(&runs, 10))
}
