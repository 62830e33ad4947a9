//! What all kinds of Puyo proof share: the game, its pairs and placements, and renaming.

pub(crate) mod adversary;
mod board;
pub(crate) mod cycle;
pub(crate) mod player;
mod summary;

use hissho_files::Document;
use hissho_job::{Job, Reservation};

use crate::{Refusal, require};

/// A capital letter.
type Color = u8;

type Pair = [Color; 2];

struct Rules {
    width: usize,
    colors: u8,
    lookahead: usize,
    doubles: bool,
}

impl Rules {
    fn read(file: &Document<'_>) -> Result<Self, Refusal> {
        let (width, colors) = (file.field("width")?, file.field("colors")?);
        let rules = Self {
            width,
            colors,
            lookahead: file.field("lookahead")?,
            doubles: file.field("doubles")?,
        };
        require!(
            (1..=64).contains(&width)
                && rules.lookahead <= 16
                && colors <= 26
                && !rules.pairs().is_empty(),
            "its game is impossible"
        );
        Ok(rules)
    }

    /// Claims about the memory that a set of the file's rows takes.
    fn reserve(&self, file: &Document<'_>, job: &Job) -> Result<Reservation, Refusal> {
        let bytes = |(_, row): &(usize, &str)| (256 + 64 * self.width + row.len()) as u64;
        Ok(job.reserve(file.rows.iter().map(bytes).sum())?)
    }

    fn describe(&self) -> String {
        let doubles = if self.doubles { "" } else { ", no pairs of one colour" };
        format!(
            "Puyo Puyo with width {}, {} colours, lookahead {}{doubles}",
            self.width, self.colors, self.lookahead
        )
    }

    fn all_colors(&self) -> std::ops::Range<Color> {
        b'A'..b'A' + self.colors
    }

    fn is_pair(&self, [one, other]: Pair) -> bool {
        self.all_colors().contains(&one)
            && self.all_colors().contains(&other)
            && (self.doubles || one != other)
    }

    /// In dictionary order.
    fn pairs(&self) -> Vec<Pair> {
        let pairs =
            self.all_colors().flat_map(|one| self.all_colors().map(move |other| [one, other]));
        pairs.filter(|&pair| pair[0] <= pair[1] && self.is_pair(pair)).collect()
    }

    /// Where each of the two puyos lands, for every placement in the order of their numbers.
    fn placements(&self, [first, second]: Pair) -> Vec<[(usize, Color); 2]> {
        let columns = (0..self.width)
            .flat_map(|x| [(x, x), (x, x + 1)])
            .filter(|&(_, next)| next < self.width);
        columns
            .flat_map(|(x, next)| [[(x, first), (next, second)], [(x, second), (next, first)]])
            .collect()
    }

    /// `AB,CD`, or `-` for none.
    fn read_pairs(&self, word: &str) -> Option<Vec<Pair>> {
        let pair = |text: &str| text.as_bytes().try_into().ok().filter(|&pair| self.is_pair(pair));
        if word == "-" { Some(Vec::new()) } else { word.split(',').map(pair).collect() }
    }
}

/// A file may say that its height is the least, but cannot show it.
fn trusted_height(file: &Document<'_>, height: usize) -> Result<Vec<String>, Refusal> {
    let least =
        format!("that no height below {height} is enough: that rests on the solver's search");
    Ok(Vec::from_iter(file.field::<bool>("least")?.then_some(least)))
}

/// Renames colours by first appearance on the board, and those only in the queue by how often each
/// pair holds them. Soundness needs only that this is a renaming, which changes nothing in the game.
fn rename<'a>(board: impl Iterator<Item = &'a mut Color>, queue: &mut [Pair]) {
    let mut order: Vec<Color> = Vec::new();
    let mut name = |color: Color| {
        if !order.contains(&color) {
            order.push(color);
        }
        b'A' + order.iter().take_while(|&&earlier| earlier != color).count() as u8
    };
    board.for_each(|color| *color = name(*color));
    let counts = |color: Color| {
        queue.iter().map(move |pair| pair.iter().filter(|&&other| other == color).count())
    };
    let mut queued = queue.concat();
    queued.sort_by(|&one, &other| counts(other).cmp(counts(one)));
    queued.into_iter().for_each(|color| _ = name(color));
    for pair in queue {
        *pair = pair.map(&mut name);
        pair.sort();
    }
}
