//! A position as the trainer sees it.

use arrayvec::ArrayVec;

use crate::board::{Position, Snapshot};
use crate::eval::{Shape, activity};

/// A sample that waits for its turn, in an eighth of the room. The more games are shuffled together,
/// the less the network can learn of one game's luck from meeting it again and again.
pub struct PackedSample {
    pub position: Snapshot,
    pub mirrored: bool,
    pub target: f32,
}

impl PackedSample {
    pub fn unpacked(&self, shape: Shape) -> Sample {
        Sample::new(shape, &self.position.position(), self.mirrored, self.target)
    }
}

/// A position's inputs, and the expected result that the network should give for it.
#[derive(Clone)]
pub struct Sample {
    /// For each piece, its row as the side to move sees it and as the other side does.
    pub features: ArrayVec<[u16; 2], 32>,
    pub activity: activity::Rows,
    pub head: u8,
    pub target: f32,
}

impl Sample {
    /// It is seen `mirrored` or not wherever the shape leaves that open.
    pub fn new(shape: Shape, position: &Position, mirrored: bool, target: f32) -> Self {
        let (us, live) = (position.side_to_move(), position.live());
        let [ours, theirs] = [us, !us].map(|side| shape.view(position, live, side, mirrored));
        let rows = |id| [ours, theirs].map(|view| view.feature(id, position.square_of(id)));
        let mut activity = activity::Rows::new();
        if shape.activity {
            activity::find_rows(position, live, us, &mut activity);
        }
        let features = live.map(rows).collect();
        Self { features, activity, head: shape.head(live) as u8, target }
    }
}
