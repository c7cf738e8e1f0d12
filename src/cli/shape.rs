//! The flags that choose a network's shape.

use crate::eval::{Readout, Shape};

/// Each adds to the shape of the network that training starts from, if there is one.
#[derive(clap::Args)]
#[command(next_help_heading = "Shape")]
pub struct ShapeArgs {
    /// Hidden units for each side: a multiple of 32, up to 1024 [default: the first network's, or 128]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Add inputs for mobility, threats, checks, lines and the balance of material
    #[arg(long)]
    activity: bool,
    /// Mirror the board by the general's file
    #[arg(long)]
    mirrored: bool,
    /// Have three sets of inputs, chosen by where the general stands
    #[arg(long)]
    general_buckets: bool,
    /// Have three sets of inputs, chosen by the number of enemy chariots
    #[arg(long)]
    chariot_buckets: bool,
    /// Output layers, chosen by the material: 1, 2, 4 or 8 [default: the first network's, or 1]
    #[arg(long, value_name = "N")]
    heads: Option<usize>,
    /// Add a second output, for how drawish the position is
    #[arg(long)]
    drawishness: bool,
    /// Add that, and a second layer of eight units
    #[arg(long)]
    second_layer: bool,
}

impl ShapeArgs {
    pub fn applied_to(&self, shape: Shape) -> Shape {
        let readout = match (self.second_layer, self.drawishness) {
            (true, _) => Readout::SecondLayer,
            (false, true) => Readout::Drawishness,
            (false, false) => Readout::Lead,
        };
        Shape {
            width: self.width.unwrap_or(shape.width),
            activity: self.activity | shape.activity,
            mirrored: self.mirrored | shape.mirrored,
            general_buckets: self.general_buckets | shape.general_buckets,
            chariot_buckets: self.chariot_buckets | shape.chariot_buckets,
            heads: self.heads.unwrap_or(shape.heads),
            readout: readout.max(shape.readout),
        }
    }
}
