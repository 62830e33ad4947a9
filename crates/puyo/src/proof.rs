//! A finished proof, and its file. `docs/formats.md` describes the rows.

use std::io::{self, Write};

use hissho_job::DocumentWriter;

use crate::game::{Game, Pair, letter};
use crate::policy::Policy;

const VERSION: u32 = 1;

/// Who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The player can keep every column this low for ever, and no lower.
    Player {
        /// The least height, measured after each chain has settled.
        height: u32,
    },
    /// The adversary can make the board grow without bound.
    Adversary,
}

#[derive(Debug)]
pub(crate) enum Method {
    HeightCap(usize),
    Policy(Policy),
}

/// The winner's strategy.
#[derive(Debug)]
pub struct Proof {
    pub(crate) game: Game,
    pub(crate) method: Method,
    pub(crate) rows: Vec<String>,
}

pub(crate) fn queue_text(queue: &[Pair]) -> String {
    let pairs: Vec<String> = queue.iter().map(|pair| pair.map(letter).iter().collect()).collect();
    if pairs.is_empty() { "-".to_owned() } else { pairs.join(",") }
}

impl Proof {
    /// Who wins.
    pub fn verdict(&self) -> Verdict {
        match self.method {
            Method::HeightCap(height) => Verdict::Player { height: height as u32 },
            Method::Policy(_) => Verdict::Adversary,
        }
    }

    /// The number of situations in which the strategy says what to do.
    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// Writes the proof file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let kind =
            if self.verdict() == Verdict::Adversary { "puyo-adversary" } else { "puyo-player" };
        let mut file = DocumentWriter::new(out, kind, VERSION)?;
        file.field("width", self.game.width)?;
        file.field("colors", self.game.colors)?;
        file.field("lookahead", self.game.lookahead)?;
        file.field("doubles", self.game.doubles)?;
        match &self.method {
            Method::HeightCap(height) => {
                file.field("height", height)?;
                file.field("least", true)?;
            }
            Method::Policy(policy) => {
                let digits = |list: &[u8]| list.iter().map(u8::to_string).collect::<String>();
                file.field("limits", digits(&policy.limits))?;
                file.field("thresholds", digits(&policy.thresholds))?;
                file.field("window", policy.window)?;
            }
        }
        self.rows.iter().try_for_each(|row| file.row(row))?;
        file.finish()
    }
}
