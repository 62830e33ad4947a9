//! The adversaries of chapters 3 and 4. Each sees the real field, and may leave a choice of pairs.

use hissho_text::InputError;

use crate::field::Field;
use crate::game::{Color, Game, Pair, landings, pair};

/// One of the adversaries in Quan's thesis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Adversary {
    /// Property 3.1: it deals no colour that tops a column, is in the queue, or could complete a
    /// row of four within reach.
    Threats,
    /// Property 3.2: in place of rows of four, it keeps colours from touching across the border
    /// after every third column.
    Borders,
    /// The three rules of chapter 4, for width 2, 5 colours and lookahead 1.
    ThreeRules,
}

/// A bit for each colour.
type Colors = u32;

fn set_of(colors: impl IntoIterator<Item = Color>) -> Colors {
    colors.into_iter().fold(0, |set, color| set | 1 << color)
}

fn tops(field: &Field) -> impl Iterator<Item = Color> {
    field.columns.iter().filter_map(|column| column.last().copied())
}

/// The puyos that can land before the pair being dealt has.
pub(super) fn reach(game: Game) -> usize {
    2 * game.lookahead + 2
}

/// The colours that would complete a row of four in a cell within reach.
pub(super) fn threats(game: Game, field: &Field) -> Colors {
    let mut threats = 0;
    for (x, column) in field.columns.iter().enumerate() {
        for (y, first) in (column.len()..column.len() + reach(game))
            .flat_map(|y| (x.saturating_sub(3)..=x).map(move |first| (y, first)))
        {
            let mut others =
                (first..first + 4).filter(|&other| other != x).map(|other| field.color((other, y)));
            let color = others.next().flatten();
            threats |= set_of(color.filter(|_| others.all(|other| other == color)));
        }
    }
    threats
}

/// The cells within reach of the taller column at this seam, from the lower column's top upwards.
pub(super) fn wall(game: Game, field: &Field, seam: usize) -> &[Color] {
    let [left, right] = [&field.columns[seam], &field.columns[seam + 1]];
    let (lower, taller) = if left.len() < right.len() { (left, right) } else { (right, left) };
    &taller[lower.len()..taller.len().min(lower.len() + reach(game))]
}

impl Adversary {
    /// The colours with which the thesis says that it wins.
    pub fn colors_needed(self, width: u32, lookahead: u32) -> u32 {
        let reach = lookahead.saturating_mul(2).saturating_add(2);
        let walls = match (self, width) {
            (Self::ThreeRules, _) => return 5,
            (_, ..=1) => return 2,
            (Self::Threats, _) => width.saturating_sub(3),
            (Self::Borders, _) => (width - 1) / 3,
        };
        reach.saturating_mul(walls + 1).saturating_add(width)
    }

    pub(crate) fn check(self, game: Game) -> Result<(), InputError> {
        match (self, game.width, game.colors, game.lookahead) {
            (Self::ThreeRules, 2, 5, 1) | (Self::Threats | Self::Borders, ..) => Ok(()),
            _ => Err(InputError::new("the three rules are for width 2, 5 colours and lookahead 1")),
        }
    }

    /// The pairs that it may deal behind `queue`; none if it has run out of colours.
    pub(crate) fn deals(self, game: Game, field: &Field, queue: &[Pair]) -> Vec<Pair> {
        let in_sight = set_of(tops(field).chain(queue.concat()));
        let barred = match self {
            _ if game.width == 1 => !0b11,
            Self::Threats => in_sight | threats(game, field),
            Self::Borders => {
                let walls = (2..game.width - 1).step_by(3).flat_map(|seam| wall(game, field, seam));
                in_sight | set_of(walls.copied())
            }
            Self::ThreeRules if in_sight.count_ones() <= 3 => in_sight,
            Self::ThreeRules => {
                let fifth = in_sight.trailing_ones() as Color;
                let deals = second_rule(game, field, queue[0], fifth);
                return if deals.is_empty() { vec![third_rule(game, field, fifth)] } else { deals };
            }
        };
        let is_free = |&[one, other]: &Pair| one != other && set_of([one, other]) & barred == 0;
        game.pairs().into_iter().filter(is_free).collect()
    }
}

/// Whether chapter 4's adversary is down to its third rule.
pub(super) fn needs_third_rule(game: Game, field: &Field, queue: &[Pair]) -> bool {
    let in_sight = set_of(tops(field).chain(queue.concat()));
    in_sight.count_ones() == 4
        && second_rule(game, field, queue[0], in_sight.trailing_ones() as Color).is_empty()
}

/// The fifth colour, with a falling one that can clear nothing wherever the two pairs go.
fn second_rule(game: Game, field: &Field, falling: Pair, fifth: Color) -> Vec<Pair> {
    let clears = |deal: Pair| {
        game.placements(falling).any(|first| {
            game.placements(deal).any(|second| {
                let mut field = field.clone();
                field.land(landings(falling, first));
                field.land(landings(deal, second));
                field.has_group()
            })
        })
    };
    falling.map(|color| pair(color, fifth)).into_iter().filter(|&deal| !clears(deal)).collect()
}

/// The thesis gives this rule only in a figure. This one was recovered by search.
fn third_rule(game: Game, field: &Field, fifth: Color) -> Pair {
    let mut columns = [&field.columns[0], &field.columns[1]];
    columns.sort_by_key(|column| column.len());
    let partner = match (wall(game, field, 0), &columns[0][..], &columns[1][..]) {
        (&[a, b, c, d], ..) if a == b && c == d => fifth,
        (_, _, &[.., below, top]) if below != top => top,
        (_, &[.., lower_top], _) => lower_top,
        _ => fifth,
    };
    pair(fifth, partner)
}
