//! Criterion benchmarks of generation, make and unmake, perft, evaluation and search.

use std::hint::black_box;

use chuhe::unstable::bench::{POSITIONS, evaluation_of_children, fresh_search, make_and_unmake};
use chuhe::{MoveList, Perft, Position};
use criterion::{Criterion, Throughput};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};

/// Positions from random play, shuffled so that the CPU cannot learn one from the last.
fn varied_positions() -> Vec<(Position, MoveList)> {
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut positions = Vec::new();
    for fen in POSITIONS.lines().cycle().take(200) {
        let mut position: Position = fen.parse().unwrap();
        for _ in 0..20 {
            let Some(&mv) = position.legal_moves().choose(&mut rng) else { break };
            positions.push((position.clone(), position.legal_moves()));
            position.play(mv).unwrap();
        }
    }
    positions.shuffle(&mut rng);
    positions
}

fn measure<T>(criterion: &mut Criterion, name: &str, elements: u64, mut work: impl FnMut() -> T) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(elements)).sample_size(20);
    group.bench_function("one thread", |bencher| bencher.iter(&mut work));
    group.finish();
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    let mut varied = varied_positions();
    let moves = varied.iter().map(|(_, moves)| moves.len() as u64).sum();

    measure(criterion, "generation", moves, || {
        varied.iter().map(|(position, _)| black_box(position.legal_moves()).len()).sum::<usize>()
    });
    measure(criterion, "make and unmake", moves, || {
        varied.iter_mut().fold(0, |keys, (position, moves)| keys ^ make_and_unmake(position, moves))
    });
    let mut evaluate = evaluation_of_children();
    measure(criterion, "evaluation", moves, || {
        varied.iter_mut().map(|(position, moves)| evaluate(position, moves)).sum::<i32>()
    });

    let perft = || Perft::new().count(black_box(&Position::start()), 4).unwrap();
    measure(criterion, "perft", perft(), perft);

    const NODES: u64 = 20_000;
    let positions: Vec<Position> = POSITIONS.lines().map(|fen| fen.parse().unwrap()).collect();
    let mut search = fresh_search();
    measure(criterion, "search", NODES * positions.len() as u64, || {
        positions.iter().filter_map(|position| search(position, NODES)).count()
    });
    criterion.final_summary();
}
