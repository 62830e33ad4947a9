//! A number plus ups plus a nimber. These are kept as three figures and never as a tree, so their
//! size costs nothing.

use hissho_job::Stop;

use crate::dyadic::Dyadic;
use crate::player::Player;

pub(crate) const TOO_MANY_UPS: Stop =
    Stop::Limit("a count of ups or a nimber is past the supported range: it must be below 2^31");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Simple {
    pub(crate) number: Dyadic,
    /// Never `i32::MIN`.
    pub(crate) ups: i32,
    /// Below 2^31.
    pub(crate) star: u32,
}

impl Simple {
    pub(crate) const ZERO: Self = Self { number: Dyadic::ZERO, ups: 0, star: 0 };
    pub(crate) const STAR: Self = Self { number: Dyadic::ZERO, ups: 0, star: 1 };
    pub(crate) const UP: Self = Self { number: Dyadic::ZERO, ups: 1, star: 0 };

    pub(crate) fn number(number: Dyadic) -> Self {
        Self { number, ups: 0, star: 0 }
    }

    pub(crate) fn new(number: Dyadic, ups: i128, star: i128) -> Result<Self, Stop> {
        let fits = ups.unsigned_abs().max(star as u128) <= i32::MAX as u128;
        if fits {
            Ok(Self { number, ups: ups as i32, star: star as u32 })
        } else {
            Err(TOO_MANY_UPS)
        }
    }

    pub(crate) fn plus(self, other: Self) -> Result<Self, Stop> {
        let ups = i128::from(self.ups) + i128::from(other.ups);
        Self::new(self.number.plus(other.number)?, ups, (self.star ^ other.star).into())
    }

    pub(crate) fn negated(self) -> Self {
        Self { number: -self.number, ups: -self.ups, ..self }
    }

    /// The ups as `player` sees them.
    #[inline]
    pub(crate) fn ups_for(self, player: Player) -> i32 {
        if player == Player::Left { self.ups } else { -self.ups }
    }

    /// Whether `player` likes this at least as much as its number. Only up-star is confused with 0.
    pub(crate) fn secures_number(self, player: Player) -> bool {
        match self.ups_for(player) {
            0 => self.star == 0,
            1 => self.star != 1,
            ups => ups > 0,
        }
    }

    /// A game cannot tell apart the nimbers from its `far_star` up. So in a comparison with it,
    /// the least of them can stand in for a huge one. `None` if that would gain nothing.
    #[inline]
    pub(crate) fn with_nearer_star(self, far_star: u32) -> Option<Self> {
        (self.star > far_star + 1).then_some(Self { star: far_star, ..self })
    }

    /// The canonical options, by rising nimber. A number has none here, as no rule of arithmetic
    /// needs to move in one. Leaving out the number, which every option keeps:
    ///
    /// | value | Left's options | Right's options |
    /// | --- | --- | --- |
    /// | `*n` | `0, *, ... *(n-1)` | the same |
    /// | `^*` | `0, *` | `0` |
    /// | `k` ups and `*n`, otherwise | `0` | `k - 1` ups and `*n + *` |
    pub(crate) fn options(self, player: Player) -> impl ExactSizeIterator<Item = Self> {
        let (ups, stars) = match self.ups_for(player) {
            0 => (0, 0..self.star),
            1 if self.star == 1 => (0, 0..2),
            1.. => (0, 0..1),
            ..0 => {
                let star = self.star ^ 1;
                (self.ups - self.ups.signum(), star..star + 1)
            }
        };
        stars.map(move |star| Self { ups, star, ..self })
    }

    /// The simple value that has exactly these canonical options, if there is one. Each side has
    /// at least one option, and is sorted by nimber.
    pub(crate) fn with_options([left, right]: [&[Self]; 2]) -> Result<Option<Self>, Stop> {
        let number = left[0].number;
        // The player who is behind has one option, which is one up or down nearer to the number.
        let one_further = |option: Self, step: i128| {
            Self::new(number, i128::from(option.ups) + step, (option.star ^ 1).into())
        };
        let candidates = [
            Self::new(number, 0, left.len() as i128),
            one_further(right[0], 1),
            one_further(left[0], -1),
        ];
        for candidate in candidates.iter().flatten() {
            if candidate.has_options(Player::Left, left)
                && candidate.has_options(Player::Right, right)
            {
                return Ok(Some(*candidate));
            }
        }
        // A candidate that is out of range may have been the right one.
        for candidate in candidates {
            candidate?;
        }
        Ok(None)
    }

    fn has_options(self, player: Player, options: &[Self]) -> bool {
        self.options(player).len() == options.len()
            && self.options(player).eq(options.iter().copied())
    }
}
