//! Cuts by counting. A colour's *supply* is its puyos on the field and in the pairs to come. No more
//! than that can ever vanish, and none if it is below four.

use super::goal::{Amount, Goal, Kind, Measure};
use super::rules::{Node, Rules};
use super::statement::MOST_COLORS;
use crate::field::packed::count;

const GROUP: u32 = 4;

struct Supply {
    on_field: [u32; MOST_COLORS],
    /// The supply, or 0 if it is too small for a group.
    usable: [u32; MOST_COLORS],
}

impl Supply {
    /// Each round of a chain takes a group.
    #[inline(always)]
    fn longest_chain(&self) -> u32 {
        self.usable.iter().map(|puyos| puyos / GROUP).sum()
    }
}

impl Rules {
    /// False only if no play from `node` meets the goal or, where the longest chain is sought, sets off
    /// one as long as `longest`. Its turn must have begun.
    #[inline(always)]
    pub(super) fn has_hope(&self, node: &Node, longest: u8) -> bool {
        let mut supply = Supply { on_field: [0; MOST_COLORS], usable: [0; MOST_COLORS] };
        for (color, code) in self.codes.iter().enumerate() {
            supply.on_field[color] = count(node.field.cells_of(code));
            let puyos = supply.on_field[color] + self.turns[node.turn].colors_to_come[color];
            supply.usable[color] = if puyos >= GROUP { puyos } else { 0 };
        }
        match self.goal {
            Goal::Longest => supply.longest_chain() >= longest.max(1).into(),
            Goal::Clear(kind) => self.may_clear(&supply, kind),
            Goal::Chain { length, clear } => {
                supply.longest_chain() >= length.number.into()
                    && clear.is_none_or(|kind| self.may_clear(&supply, kind))
            }
            Goal::Count { measure, amount, of } => {
                self.may_count(node, supply, measure, amount, of)
            }
        }
    }

    #[inline(always)]
    fn may_clear(&self, supply: &Supply, kind: Kind) -> bool {
        let may_go = |color: usize| supply.on_field[color] == 0 || supply.usable[color] > 0;
        match kind {
            Kind::All | Kind::Colored => (0..MOST_COLORS).all(may_go),
            Kind::Color(_) => may_go(self.goal_color),
            Kind::Nuisance => true,
        }
    }

    #[inline(always)]
    fn may_count(
        &self,
        node: &Node,
        mut supply: Supply,
        measure: Measure,
        amount: Amount,
        of: Kind,
    ) -> bool {
        for color in 0..MOST_COLORS {
            if of == Kind::Nuisance || (matches!(of, Kind::Color(_)) && color != self.goal_color) {
                supply.usable[color] = 0;
            }
        }
        let mut puyos: u32 = supply.usable.iter().sum();
        if matches!(of, Kind::All | Kind::Nuisance) {
            puyos += count(self.cells_of(&node.field, Kind::Nuisance));
            puyos += self.turns[node.turn].nuisance_to_come;
        }
        let mut colors = 0u8;
        for (color, &usable) in supply.usable.iter().enumerate() {
            colors |= u8::from(usable > 0) << color;
        }
        let (so_far, at_most) = match measure {
            Measure::Colors => (0, colors.count_ones()),
            Measure::Puyos => (0, puyos),
            Measure::Groups => (0, supply.longest_chain()),
            Measure::Connected => (0, supply.usable.into_iter().fold(0, u32::max)),
            Measure::TotalColors => (node.total.count_ones(), (node.total | colors).count_ones()),
            Measure::TotalPuyos => (node.total.into(), u32::from(node.total) + puyos),
        };
        // A total never falls, so one that has passed the amount cannot come back to it.
        (so_far..=at_most).contains(&amount.number.into())
    }
}
