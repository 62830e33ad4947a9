//! The codes of a game, their order and their answers.

use hissho_job::{Job, Stop, with_simd};
use hissho_text::InputError;

use crate::answers::{Answer, Answers};
use crate::ids::CodeId;

pub(crate) const MAX_PEGS: usize = 16;
const SYMBOLS: &str = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub(crate) const MAX_COLORS: usize = SYMBOLS.len();

/// The colour of each peg, from 0. Pegs beyond the game's are 0.
pub(crate) type Code = [u8; MAX_PEGS];

/// The codes that may be guessed, and that may be the secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Codes {
    pub(crate) pegs: usize,
    pub(crate) colors: usize,
    pub(crate) repeats: bool,
    /// An answer is the number of black pegs alone.
    pub(crate) black_only: bool,
}

impl Codes {
    /// `repeats` lets a code use a colour more than once.
    pub(crate) fn new(pegs: u32, colors: u32, repeats: bool) -> Result<Self, InputError> {
        let pegs = pegs as usize;
        let colors = colors as usize;
        let fault = if !(1..=MAX_PEGS).contains(&pegs) {
            format!("the number of pegs must be from 1 to {MAX_PEGS}, not {pegs}")
        } else if !(1..=MAX_COLORS).contains(&colors) {
            format!("the number of colours must be from 1 to {MAX_COLORS}, not {colors}")
        } else if !repeats && pegs > colors {
            format!("without repeats, {pegs} pegs need at least {pegs} colours, not {colors}")
        } else {
            return Ok(Self { pegs, colors, repeats, black_only: false });
        };
        Err(InputError::new(fault))
    }

    fn choices(self, peg: usize) -> usize {
        if self.repeats { self.colors } else { self.colors - peg }
    }

    /// The number of codes. Saturates.
    pub(crate) fn count(self) -> usize {
        (0..self.pegs).map(|peg| self.choices(peg)).fold(1, usize::saturating_mul)
    }

    /// A code's place in dictionary order.
    #[inline]
    pub(crate) fn rank(self, code: &Code) -> usize {
        if self.repeats {
            return code[..self.pegs]
                .iter()
                .fold(0, |rank, &color| rank * self.colors + usize::from(color));
        }
        let used_below =
            |peg: usize| code[..peg].iter().filter(|&&earlier| earlier < code[peg]).count();
        (0..self.pegs).fold(0, |rank, peg| {
            rank * self.choices(peg) + usize::from(code[peg]) - used_below(peg)
        })
    }

    pub(crate) fn code(self, mut rank: usize) -> Code {
        let mut code = [0; MAX_PEGS];
        for peg in (0..self.pegs).rev() {
            let color = (rank % self.choices(peg)) as u8;
            code[peg] = color;
            rank /= self.choices(peg);
            if !self.repeats {
                // The later pegs chose among the colours without this one.
                for later in &mut code[peg + 1..self.pegs] {
                    *later += u8::from(*later >= color);
                }
            }
        }
        code
    }

    pub(crate) fn alphabet(self) -> &'static str {
        if self.colors == 10 { "0123456789" } else { &SYMBOLS[..self.colors] }
    }

    /// The answers for `secrets`, in a game whose codes all have a [`CodeId`].
    pub(crate) fn answers(self, secrets: &[CodeId], job: &Job) -> Result<Answers, Stop> {
        let all: Vec<Code> = (0..self.count()).map(|rank| self.code(rank)).collect();
        let uses = |code: &Code, color: usize| {
            code[..self.pegs].iter().filter(|&&peg| usize::from(peg) == color).count() as u8
        };
        // Column by column, so that the loops below compile to wide instructions.
        let by_peg: Vec<Vec<u8>> =
            (0..self.pegs).map(|peg| all.iter().map(|code| code[peg]).collect()).collect();
        let by_color: Vec<Vec<u8>> = (0..self.colors)
            .map(|color| all.iter().map(|code| uses(code, color)).collect())
            .collect();
        Answers::from_rows(secrets, all.len(), self.kinds(), job, |secret, row| {
            let secret = &all[usize::from(secret)];
            let mut shared = vec![0u8; row.len()];
            let mut black = vec![0u8; row.len()];
            with_simd(
                #[inline(always)]
                || {
                    for (color, counts) in by_color.iter().enumerate() {
                        let held = uses(secret, color);
                        for (shared, &count) in shared.iter_mut().zip(counts) {
                            *shared = shared.wrapping_add(count.min(held));
                        }
                    }
                    for (colors, &color) in by_peg.iter().zip(secret) {
                        for (black, &other) in black.iter_mut().zip(colors) {
                            *black = black.wrapping_add(u8::from(other == color));
                        }
                    }
                    for (answer, (&shared, &black)) in row.iter_mut().zip(shared.iter().zip(&black))
                    {
                        *answer = self.label(shared.into(), black.into());
                    }
                },
            );
        })
    }

    /// Every label is below this.
    pub(crate) fn kinds(self) -> usize {
        if self.black_only { self.pegs + 1 } else { (self.pegs + 1) * (self.pegs + 2) / 2 }
    }

    /// For `shared` pegs of the right colour, `black` of them in the right place.
    #[inline(always)]
    pub(crate) fn label(self, shared: Answer, black: Answer) -> Answer {
        let shared = if self.black_only { 0 } else { shared };
        let triangle = shared.wrapping_mul(shared.wrapping_add(1)) / 2;
        (self.kinds() as Answer - 1).wrapping_sub(triangle).wrapping_sub(black)
    }
}
