//! One thread's search: its line of play, what it has learnt, and when it must stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::cache_hints::prefetch;
use super::clock::Timer;
use super::correction_history::{CorrectionHistory, CorrectionKeys};
use super::endgames::RootEnding;
use super::history::{Arrival, Context, History, Route};
use super::table_access::{salt_after, table_key};
use super::transposition_table::TranspositionTable;
use super::tunables::{FADE_PLIES, FORTRESS_SHRINKAGE};
use super::{Request, Signals, Update};
use crate::board::{Dangers, Move, PieceSet, Position};
use crate::endgame::guide::Guide;
use crate::endgame::{Prober, has_unarmed_side};
use crate::eval::{Assessment, Evaluator, MAX_PLY, Network, Score, is_fortress_against};
use crate::rules::Game;

/// Nodes between looks at the clock and the signals: a third of a millisecond or so.
const POLL_INTERVAL: u64 = 1024;

pub type Variation = ArrayVec<Move, MAX_PLY>;

pub type Observer<'a> = &'a mut dyn FnMut(Update);

/// The search was cut off. It unwinds with `?`, and its half-finished scores are never seen.
pub struct Stopped;

/// What a thread keeps from one search to the next, in cache lines of its own.
#[repr(align(128))]
pub struct ThreadData {
    pub history: History,
    pub correction: CorrectionHistory,
    pub evaluator: Evaluator,
    pub prober: Prober,
    pub guide: Guide<'static>,
    frames: [Frame; MAX_PLY + 2],
}

impl ThreadData {
    pub fn new(network: Arc<Network>) -> Self {
        Self {
            history: History::new(),
            correction: CorrectionHistory::new(),
            evaluator: Evaluator::new(network),
            prober: Prober::default(),
            guide: Guide::built_in(),
            frames: std::array::from_fn(|_| Frame::default()),
        }
    }

    pub fn clear(&mut self) {
        self.history.clear();
        self.correction.clear();
        self.evaluator.clear();
        self.frames.fill(Frame::default());
    }
}

/// What is known of one ply of the present line.
#[derive(Clone, Default)]
pub struct Frame {
    pub context: Context,
    /// The move that led here, if it was quiet.
    pub route: Option<Route>,
    /// Whether that move was not the first to be tried.
    pub is_late: bool,
    pub correction_keys: CorrectionKeys,
    /// Whether the position has been on the board before.
    pub is_repeat: bool,
    /// The corrected static score, unless in check.
    pub eval: Option<Score>,
    /// The centipawns of that which come from the correction history.
    pub correction: i32,
    /// The cutoffs at this ply since the node two plies up began.
    pub cutoffs: u32,
    /// The last quiet move to cause a cutoff at this ply.
    pub killer: Option<Move>,
    /// How many plies above this node its score depends on, through a repetition.
    pub reach: usize,
    pub pv: Variation,
}

/// What all the threads of one search see. It lies on the main thread's stack, and must not share a
/// cache line with what that thread writes there.
#[repr(align(128))]
pub struct Shared<'a> {
    pub table: &'a TranspositionTable,
    pub request: &'a Request,
    pub signals: &'a Signals<'a>,
    /// The root move to try first, and so to play if no other is better.
    pub first_move: Option<Move>,
    /// Set when the main thread has its answer.
    pub finished: AtomicBool,
    /// Nodes that the threads have owned up to so far.
    pub nodes: AtomicU64,
    /// Likewise, their answers from endgame tables.
    pub endgame_hits: AtomicU64,
}

impl<'a> Shared<'a> {
    pub fn new(table: &'a TranspositionTable, request: &'a Request, signals: &'a Signals) -> Self {
        let (finished, nodes, endgame_hits) = Default::default();
        Self { table, request, signals, first_move: None, finished, nodes, endgame_hits }
    }
}

pub struct Worker<'a> {
    pub shared: &'a Shared<'a>,
    pub data: &'a mut ThreadData,
    pub game: Game,
    /// Only the main thread watches the time and the node limit.
    pub timer: Option<Timer>,
    pub observer: Option<Observer<'a>>,
    pub ply: usize,
    pub deepest_ply: usize,
    pub root_depth: i32,
    /// Moves made by this thread.
    pub nodes: u64,
    /// Answers from endgame tables that are not yet in the shared count.
    pub endgame_hits: u64,
    pub root_ending: RootEnding,
    published_nodes: u64,
    next_poll: u64,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared<'a>, data: &'a mut ThreadData, game: &Game) -> Self {
        let mut game = game.clone();
        game.reserve(MAX_PLY);
        data.evaluator.reset(game.position());
        data.frames[0].correction_keys = CorrectionKeys::of(game.position());
        Self {
            root_ending: RootEnding::of(&game, &mut data.prober),
            shared,
            data,
            game,
            timer: None,
            observer: None,
            ply: 0,
            deepest_ply: 0,
            root_depth: 0,
            nodes: 0,
            endgame_hits: 0,
            published_nodes: 0,
            next_poll: POLL_INTERVAL,
        }
    }

    #[inline]
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    #[inline]
    pub fn frame(&mut self) -> &mut Frame {
        &mut self.data.frames[self.ply]
    }

    /// The frame of the node that was last searched below this one.
    #[inline]
    pub fn child(&mut self) -> &mut Frame {
        &mut self.data.frames[self.ply + 1]
    }

    #[inline]
    pub fn parent(&self) -> &Frame {
        &self.data.frames[self.ply - 1]
    }

    /// Starts afresh the count of cutoffs that this node's children will ask for.
    #[inline]
    pub fn forget_cutoffs(&mut self) {
        self.data.frames[self.ply + 2].cutoffs = 0;
    }

    /// What the last move has added to its side's static score, if neither side was in check.
    #[inline]
    pub fn gain_of_last_move(&self, eval: Option<Score>) -> Option<i32> {
        Some(-eval? - self.parent().eval?)
    }

    /// Whether the static score is better than on this side's last turn.
    #[inline]
    pub fn is_improving(&self, eval: Score) -> bool {
        let earlier = |plies| self.data.frames[self.ply.checked_sub(plies)?].eval;
        earlier(2).or_else(|| earlier(4)).is_none_or(|earlier| eval > earlier)
    }

    /// Starts fetching what is known of the position after a move that may soon be made.
    #[inline(always)]
    pub fn expect_move(&self, mv: Move) {
        let key = self.position().key_after(mv);
        self.prefetch(key, key ^ salt_after(&self.game, mv));
    }

    #[inline(always)]
    fn prefetch(&self, key: u64, table_key: u64) {
        prefetch(self.data.evaluator.cached(key));
        self.shared.table.prefetch(table_key);
    }

    /// Plays a legal move, and finds the dangers of the side then to move.
    #[inline]
    pub fn make(&mut self, mv: Move, dangers: &mut Dangers) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        let side = self.position().side_to_move();
        let undo = self.game.make_finding(mv, dangers);
        self.data.evaluator.push(mv, undo);
        let Frame { correction_keys, context, .. } = *self.frame();
        let route = undo.captured.is_none().then_some(Route::new(side, undo.mover, mv, context));
        self.descend(
            Some(Arrival::new(undo.mover, mv.to())),
            route,
            correction_keys.after(mv, undo),
        );
        self.note_check(dangers);
        Ok(())
    }

    /// Every reply to check is an escape, and must not share the history of a calm move.
    #[inline]
    pub fn note_check(&mut self, dangers: &Dangers) {
        if dangers.in_check() {
            self.frame().context.hanging = PieceSet::of_side(self.position().side_to_move());
        }
    }

    #[inline]
    pub fn unmake(&mut self) {
        if self.game.undo().is_some() {
            self.data.evaluator.pop();
        }
        self.ply -= 1;
    }

    /// Takes back the line in which the search was cut off.
    pub fn return_to_root(&mut self) {
        while self.ply > 0 {
            self.unmake();
        }
    }

    /// Makes the null move. [`Worker::unmake`] takes it back.
    #[inline]
    pub fn pass(&mut self) -> Dangers {
        self.game.pass();
        self.prefetch(self.position().key(), table_key(&self.game));
        let correction_keys = self.frame().correction_keys;
        self.descend(None, None, correction_keys);
        self.position().dangers(self.position().side_to_move())
    }

    #[inline(always)]
    fn descend(
        &mut self,
        arrival: Option<Arrival>,
        route: Option<Route>,
        correction_keys: CorrectionKeys,
    ) {
        let arrivals = [arrival, self.frame().context.arrivals[0]];
        self.ply += 1;
        self.deepest_ply = self.deepest_ply.max(self.ply);
        let correction_keys = correction_keys.reached_by(arrivals);
        self.data.correction.prefetch(correction_keys);
        let frame = self.frame();
        frame.context = Context { arrivals, hanging: PieceSet::EMPTY };
        frame.correction_keys = correction_keys;
        frame.route = route;
    }

    /// Sets this node's variation to `mv` and then the child's.
    pub fn extend_pv(&mut self, mv: Move) {
        let [frame, child, ..] = &mut self.data.frames[self.ply..] else { return };
        frame.pv.clear();
        frame.pv.push(mv);
        frame.pv.extend(child.pv.iter().copied());
    }

    /// The network's score, corrected by experience and by what is known of endings. It shrinks in a
    /// fortress and fades as the move limit nears, so that the side that is ahead keeps its winning
    /// chances and seeks progress.
    #[inline]
    pub fn evaluate(&mut self) -> Score {
        let (correction_keys, side) =
            (self.frame().correction_keys, self.position().side_to_move());
        let Assessment { score, hanging } = self.data.evaluator.evaluate(self.game.position());
        let correction = self.data.correction.get(correction_keys, side);
        (self.frame().context.hanging, self.frame().correction) = (hanging, correction);
        let score = score + correction;
        let score = self.shared.request.skill.map_or(score, |(skill, seed)| {
            score + skill.misjudgement(self.position().key() ^ seed)
        });
        let mut lead = score.centipawns();
        if self.shared.request.raw_scores {
            return Score::estimate(lead);
        }
        if has_unarmed_side(self.position())
            && let Some(guided) = self.guided(lead)
        {
            lead = guided;
        } else if is_fortress_against(self.position(), if lead > 0 { side } else { !side }) {
            lead /= FORTRESS_SHRINKAGE;
        }
        let faded = self.game.plies_to_limit().map_or(0, |left| (FADE_PLIES - left as i32).max(0));
        Score::estimate(lead * (2 * FADE_PLIES - faded) / (2 * FADE_PLIES))
    }

    /// The nodes of all threads, with this one's counts brought up to date.
    pub fn total_nodes(&mut self) -> u64 {
        self.shared.endgame_hits.fetch_add(std::mem::take(&mut self.endgame_hits), Relaxed);
        let fresh = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[cold]
    pub fn poll(&mut self) -> Result<(), Stopped> {
        let Shared { request, signals, finished, .. } = self.shared;
        let nodes = self.total_nodes();
        let mut interval = POLL_INTERVAL;
        let mut must_stop = signals.is_stopped() || finished.load(Relaxed);
        if let Some(timer) = &mut self.timer {
            interval = request
                .limits
                .nodes
                .map_or(interval, |limit| limit.saturating_sub(nodes).min(interval));
            must_stop |= interval == 0 || timer.is_out_of_time(signals);
        }
        self.next_poll = self.nodes + interval;
        if must_stop { Err(Stopped) } else { Ok(()) }
    }
}
