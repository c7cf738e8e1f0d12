//! A set of tables, and asking it about positions.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use super::index::Placement;
use super::material::MaterialError;
use super::table::BLOCK_LEN;
use super::value::Turn;
use super::{Material, Table, Value};
use crate::board::{Move, Position};

/// A prober forgets its unpacked blocks once it has this many: 32 MB.
const KEPT_BLOCKS: usize = 512;

/// Tables in memory, at most one for each material.
#[derive(Clone, Default)]
pub struct Tables(BTreeMap<Material, Arc<Table>>);

impl Tables {
    /// Reads every table in some folders. If any is damaged or missing, a line says which.
    pub fn open(folders: &[impl AsRef<Path>]) -> (Self, Option<String>) {
        let (mut tables, mut faults) = (Self::default(), Vec::new());
        for folder in folders.iter().map(AsRef::as_ref) {
            if let Err(why) = tables.read_folder(folder, &mut faults) {
                faults.push(format!("{}: {why}", folder.display()));
            }
        }
        if faults.is_empty() {
            faults.extend(tables.gaps().map(|material| format!("{material} is missing")));
        }
        faults.sort();
        faults.dedup();
        let complaint = faults.first().map(|first| match faults.len() - 1 {
            0 => first.clone(),
            more => format!("{first} (and {more} more)"),
        });
        (tables, complaint)
    }

    fn read_folder(&mut self, folder: &Path, faults: &mut Vec<String>) -> io::Result<()> {
        let mut paths =
            fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(Table::EXTENSION))
                && path.is_file()
        });
        for path in &paths {
            match Table::load(path) {
                Ok(table) => self.insert(table),
                Err(why) => faults.push(format!("{}: {why}", path.display())),
            }
        }
        if paths.is_empty() { Err(io::Error::other("it holds no endgame table")) } else { Ok(()) }
    }

    /// The absent tables that a capture in one of these leads to.
    fn gaps(&self) -> impl Iterator<Item = Material> {
        self.materials().flat_map(Material::successors).filter(|&next| self.get(next).is_none())
    }

    pub fn insert(&mut self, table: Table) {
        self.0.insert(table.material(), Arc::new(table));
    }

    pub fn get(&self, material: Material) -> Option<&Table> {
        self.0.get(&material).map(Arc::as_ref)
    }

    pub fn materials(&self) -> impl ExactSizeIterator<Item = Material> {
        self.0.keys().copied()
    }
}

/// One thread's way into some tables. It keeps the blocks that it unpacks.
#[derive(Default)]
pub struct Prober {
    tables: Arc<Tables>,
    blocks: HashMap<(Material, Turn, usize), Vec<u8>>,
}

impl Prober {
    pub fn new(tables: Arc<Tables>) -> Self {
        Self { tables, blocks: HashMap::new() }
    }

    pub fn tables(&self) -> &Arc<Tables> {
        &self.tables
    }

    /// A position's value, if a table has it or nobody is armed. It knows nothing of the move limit
    /// or of repetitions.
    pub fn probe(&mut self, position: &Position) -> Option<Value> {
        let (material, attacker) = match Material::of(position) {
            Ok(found) => found,
            Err(why) => return (why == MaterialError::Unarmed).then_some(Value::Draw),
        };
        let table = self.tables.get(material)?;
        let turn = Turn::of(position, attacker);
        let index = material.index(&Placement::of(position, attacker));
        let (block, offset) = (index / BLOCK_LEN as u64, index % BLOCK_LEN as u64);
        if self.blocks.len() >= KEPT_BLOCKS {
            self.blocks.clear();
        }
        let unpack = || table.unpack(turn, block as usize).unwrap_or_default();
        let entries = self.blocks.entry((material, turn, block as usize)).or_insert_with(unpack);
        Value::from_byte(*entries.get(offset as usize)?, turn)
    }

    /// Each legal move with its value to the mover, the best first. Moves to a missing table are last.
    pub fn moves(&mut self, position: &Position) -> Vec<(Move, Option<Value>)> {
        let mut after = position.clone();
        let valued = |&mv: &Move| {
            let undo = after.make(mv);
            let value = self.probe(&after).map(Value::before);
            after.unmake(mv, undo);
            (mv, value)
        };
        let mut moves: Vec<_> = position.legal_moves().iter().map(valued).collect();
        moves.sort_by_key(|&(mv, value)| (Reverse(value.map(Value::merit)), mv));
        moves
    }

    /// The quickest mate against the longest defence, as far as the tables go. A draw has no line.
    pub fn mating_line(&mut self, position: &Position) -> Vec<Move> {
        let (mut position, mut line) = (position.clone(), Vec::new());
        while let Some(value) = self.probe(&position).filter(|&value| value != Value::Draw)
            && let Some(&(mv, best)) = self.moves(&position).first()
            && best == Some(value)
        {
            position.make(mv);
            line.push(mv);
        }
        line
    }
}
