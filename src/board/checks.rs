//! Which moves give check, found without making them.

use super::guard::Guard;
use super::lines::Axis;
use super::span::Span;
use super::steps::soldier_origins;
use super::{Dangers, Kind, Move, Position};

/// The ways in which the side to move might check, found once for a position.
#[derive(Default)]
pub struct Checks {
    /// The dangers of the other side's general.
    dangers: Dangers,
    /// For each kind, the squares from which it might check. Few moves land there, and the rest
    /// need no closer look.
    posts: [[Span; 2]; Kind::COUNT],
}

impl Position {
    pub(crate) fn checks(&self) -> Checks {
        let mut checks = Checks::default();
        self.find_checks(&mut checks);
        checks
    }

    /// [`Position::checks`] in place, since copying what has just been written stalls the CPU.
    pub(crate) fn find_checks(&self, checks: &mut Checks) {
        let general = self.general(!self.side_to_move());
        self.find_dangers(!self.side_to_move(), &mut checks.dangers);
        let place = |axis: Axis| 1_u16 << axis.place(general);
        for axis in Axis::BOTH {
            let [open, screened] = self.line(general, axis).posts;
            let mut post = |kind: Kind, span| checks.posts[kind as usize][axis as usize] = span;
            post(Kind::Chariot, Span::along(general, axis, open));
            post(Kind::Cannon, Span::along(general, axis, screened));
            post(Kind::Soldier, Span::along(general, axis, either_way(place(axis), 1)));
            let aside = either_way(place(axis.crossing()), 1);
            post(Kind::Horse, Span::crossing(axis, either_way(place(axis), 2), aside));
        }
    }

    /// Whether a legal move checks.
    #[inline(always)]
    pub(crate) fn gives_check(&self, mv: Move, checks: &Checks) -> bool {
        let Some(mover) = self.id_at(mv.from()) else { return false };
        let [rank, file] = checks.posts[mover.kind() as usize];
        let is_posted = rank.contains(mv.to()) | file.contains(mv.to());
        (is_posted | checks.dangers.restricted().contains(mover))
            && self.really_checks(mover.kind(), mv, &checks.dangers)
    }

    #[inline(never)]
    fn really_checks(&self, kind: Kind, mv: Move, theirs: &Dangers) -> bool {
        let (from, to, us) = (mv.from(), mv.to(), self.side_to_move());
        let general = self.general(!us);
        let direct = match kind {
            Kind::Soldier => soldier_origins(us, general).contains(&to),
            kind => self.aim(kind, to, general).is_some_and(|aim| aim.surplus_without(from) == 0),
        };
        let mut others = theirs.list().iter().filter(|danger| danger.attacker != from);
        direct || others.any(|danger| !danger.allows(from, to, !self.is_empty(to)))
    }
}

#[inline(always)]
fn either_way(places: u16, distance: u32) -> u16 {
    places << distance | places >> distance
}
