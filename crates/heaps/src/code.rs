//! The rules of a take-and-break game.

/// The most heaps that a digit can leave.
pub(crate) const MOST_PARTS: usize = 4;

/// What may be left of a heap after some number of tokens is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digit {
    /// Bit `k` allows exactly `k` heaps, none of them empty.
    pub(crate) bits: u8,
    /// No two of those heaps may be equal.
    pub(crate) unequal: bool,
}

impl Digit {
    /// Leaves nothing or one heap, as every move of a subtraction game does.
    pub(crate) const SUBTRACT: Self = Self { bits: 3, unequal: false };

    pub(crate) fn allows(self, parts: usize) -> bool {
        self.bits >> parts & 1 == 1
    }

    /// Each number of heaps that it may leave.
    pub(crate) fn part_counts(self) -> impl Iterator<Item = usize> {
        (0..=MOST_PARTS).filter(move |&parts| self.allows(parts))
    }

    fn most_parts(self) -> usize {
        self.part_counts().last().unwrap_or(0)
    }
}

/// A take-and-break code, such as `0.77`. Digit `k` is for taking `k` tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    /// The digits that come once, from that for taking none.
    pub(crate) head: Vec<Digit>,
    /// The digits that then repeat for ever, if there are any.
    pub(crate) tail: Vec<Digit>,
}

impl Code {
    /// Drops what makes no difference, so that a checkpoint fits each spelling of its code.
    pub(crate) fn new(mut head: Vec<Digit>, mut tail: Vec<Digit>) -> Self {
        for digit in head.iter_mut().chain(&mut tail) {
            digit.unequal &= digit.most_parts() >= 2;
        }
        if tail.iter().all(|digit| digit.bits == 0) {
            tail.clear();
            let last = head.iter().rposition(|digit| digit.bits != 0).unwrap_or(0);
            head.truncate(last + 1);
        }
        Self { head, tail }
    }

    /// The digit for taking this many tokens.
    pub(crate) fn digit(&self, take: u64) -> Digit {
        match take.checked_sub(self.head.len() as u64) {
            None => self.head[take as usize],
            Some(_) if self.tail.is_empty() => Digit::default(),
            Some(beyond) => self.tail[(beyond % self.tail.len() as u64) as usize],
        }
    }

    /// The digits of the head that allow a move, each with the tokens that it takes.
    pub(crate) fn head_moves(&self) -> impl Iterator<Item = (usize, Digit)> {
        self.head.iter().copied().enumerate().filter(|(_, digit)| digit.bits != 0)
    }

    /// The most tokens that a move takes, unless the code repeats for ever.
    pub(crate) fn most_taken(&self) -> Option<usize> {
        self.tail.is_empty().then(|| self.head.len() - 1)
    }

    /// The most heaps that a move leaves of one.
    pub(crate) fn most_parts(&self) -> usize {
        self.digits().map(Digit::most_parts).max().unwrap_or(0)
    }

    /// The most heaps that a move leaves which have to be unequal; 0 if no digit asks for that.
    pub(crate) fn most_unequal_parts(&self) -> usize {
        self.digits().filter(|digit| digit.unequal).map(Digit::most_parts).max().unwrap_or(0)
    }

    /// Whether a move only ever takes tokens, however many it leaves.
    pub(crate) fn is_subtraction(&self) -> bool {
        self.digits().all(|digit| digit.bits == 0 || digit == Digit::SUBTRACT)
    }

    fn digits(&self) -> impl Iterator<Item = Digit> {
        self.head.iter().chain(&self.tail).copied()
    }
}
