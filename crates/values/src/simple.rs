//! A number plus ups plus a nimber. These are kept as three figures and never as a tree, so their
//! size costs nothing.

use hissho_job::Stop;

use crate::{Dyadic, Player};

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
    pub(crate) const STAR: Self = Self { number: Dyadic::ZERO, ups: 0, star: 1 };
    pub(crate) const UP: Self = Self { number: Dyadic::ZERO, ups: 1, star: 0 };

    pub(crate) fn number(number: Dyadic) -> Self {
        Self { number, ups: 0, star: 0 }
    }

    pub(crate) fn new(number: Dyadic, ups: i128, star: i128) -> Result<Self, Stop> {
        let fits = ups.unsigned_abs().max(star as u128) <= i32::MAX as u128;
        fits.then_some(Self { number, ups: ups as i32, star: star as u32 }).ok_or(TOO_MANY_UPS)
    }

    pub(crate) fn plus(self, other: Self) -> Result<Self, Stop> {
        let ups = i128::from(self.ups) + i128::from(other.ups);
        Self::new(self.number.plus(other.number)?, ups, (self.star ^ other.star).into())
    }

    pub(crate) fn negated(self) -> Self {
        Self { number: -self.number, ups: -self.ups, ..self }
    }

    /// The ups as `player` sees them.
    fn lead(self, player: Player) -> i32 {
        if player == Player::Left { self.ups } else { -self.ups }
    }

    /// Whether `player` likes this at least as much as its number. Only up-star is confused with 0.
    pub(crate) fn secures_number(self, player: Player) -> bool {
        match self.lead(player) {
            0 => self.star == 0,
            1 => self.star != 1,
            lead => lead > 0,
        }
    }

    /// The canonical options, none for a number: no rule of arithmetic needs to move in one.
    pub(crate) fn options(self, player: Player) -> impl ExactSizeIterator<Item = Self> {
        let (ups, stars) = match self.lead(player) {
            0 => (0, 0..self.star),
            1 if self.star == 1 => (0, 0..2),
            1.. => (0, 0..1),
            _ => (self.ups - self.ups.signum(), self.star ^ 1..(self.star ^ 1) + 1),
        };
        stars.map(move |star| Self { ups, star, ..self })
    }

    /// The simple value that has exactly these canonical options, if there is one.
    pub(crate) fn with_options(options: [&[Self]; 2]) -> Result<Option<Self>, Stop> {
        let number = options[0][0].number;
        let step = |player: Player, ups: i128| {
            let reply = options[!player as usize][0];
            Self::new(number, i128::from(reply.ups) + ups, (reply.star ^ 1).into())
        };
        let guesses = [
            Self::new(number, 0, options[0].len() as i128),
            step(Player::Left, 1),
            step(Player::Right, -1),
        ];
        let fits = |guess: &Self| {
            Player::BOTH.into_iter().zip(options).all(|(player, options)| {
                guess.options(player).len() == options.len()
                    && guess.options(player).eq(options.iter().copied())
            })
        };
        match guesses.iter().flatten().find(|guess| fits(guess)) {
            Some(&simple) => Ok(Some(simple)),
            None => guesses.into_iter().try_for_each(|guess| guess.map(drop)).map(|()| None),
        }
    }
}
