//! Joining the shards of a tournament.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::error::Error;
use super::folder::{Files, Folder, JOURNAL};
use super::journal::{Header, Reader};
use super::standings::Standings;
use crate::shard::Shard;
use crate::storage::OutputRule;

/// Joins the games in the folders `shards`, in the schedule's order, in the folder `out`. Gives
/// the standings, and a warning for each damaged journal.
pub fn merge(
    shards: &[PathBuf],
    out: &Path,
    force: bool,
) -> Result<(Standings, Vec<String>), Error> {
    let readers = shards.iter().map(|folder| Reader::open(&folder.join(JOURNAL)));
    let mut readers = readers.collect::<Result<Vec<_>, _>>()?;
    // An early journal knows of no files, and so would agree with any.
    let fullest = (0..readers.len()).rev().max_by_key(|&shard| readers[shard].header.files.len());
    let model = fullest.ok_or(Error::Input("there is nothing to merge".to_owned()))?;
    let mut header = Header { shard: Shard::WHOLE.to_string(), ..readers[model].header.clone() };
    for (reader, folder) in readers.iter().zip(shards) {
        if let Some(difference) = reader.header.difference(&header) {
            let model = shards[model].display();
            let problem = format!("its settings are not those of {model}: {difference}");
            return Err(Error::about(folder, problem));
        }
    }

    // `out` may be among the inputs, for its games are kept: they even come first.
    let files = Files::claim(out, &OutputRule::new(Vec::<PathBuf>::new(), force))?;
    let earlier = files.earlier_journal(force, |saved| {
        let is_share = saved.shard() != Shard::WHOLE;
        is_share.then(|| format!("it is shard {}", saved.shard)).or(saved.difference(&header))
    })?;
    let first_shard = usize::from(earlier.is_some());
    readers.splice(..0, earlier);

    let (mut places, mut warnings) = (BTreeMap::new(), Vec::new());
    for (source, reader) in readers.iter_mut().enumerate() {
        header.settings.games = header.settings.games.max(reader.header.settings.games);
        while let Some(game) = reader.next() {
            places.entry(game?.number).or_insert((source, reader.records.start));
        }
        warnings.extend(match source.checked_sub(first_shard) {
            None => files.keep_if_damaged(reader)?,
            Some(shard) => reader.records.damage().map(|damage| {
                format!("{}: {damage} and dropped", shards[shard].join(JOURNAL).display())
            }),
        });
    }
    let games = places.into_values().map(move |(source, start)| readers[source].game_at(start));
    let folder = Folder::create(files, header, games)?;
    folder.finish().map(|()| (folder.standings, warnings))
}
