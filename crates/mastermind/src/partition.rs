//! The parts into which a guess splits a set of secrets.

use smallvec::{SmallVec, smallvec};

use crate::answers::{Answer, Answers, WIN};
use crate::ids::CodeId;

/// With at most this many kinds of answer, a counting sort is faster than a sort by comparison.
const FEW_KINDS: usize = 64;

/// The secrets that a guess does not find, grouped by their answers. Each part keeps their order.
pub(crate) struct Partition {
    /// All secrets, part by part. One that the guess finds comes first.
    secrets: SmallVec<[CodeId; 128]>,
    /// Where each part starts in `secrets`, and where the last ends. A part may be empty.
    edges: SmallVec<[u16; FEW_KINDS + 4]>,
}

/// A secret with its answer in one number, which orders by answer first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Answered(u32);

impl Answered {
    #[inline]
    fn new(answer: Answer, secret: CodeId) -> Self {
        Self(u32::from(answer) << 16 | u32::from(secret))
    }

    #[inline]
    fn answer(self) -> usize {
        (self.0 >> 16) as usize
    }

    #[inline]
    fn secret(self) -> CodeId {
        self.0 as CodeId
    }
}

impl Partition {
    #[inline]
    pub(crate) fn new(answers: &Answers, secrets: &[CodeId], guess: CodeId) -> Self {
        debug_assert!(secrets.is_sorted());
        let mut answered: SmallVec<[Answered; 128]> = smallvec![Answered(0); secrets.len()];
        for (answered, &secret) in answered.iter_mut().zip(secrets) {
            *answered = Answered::new(answers.get(secret, guess), secret);
        }
        let mut partition = Self { secrets: smallvec![0; secrets.len()], edges: SmallVec::new() };
        if answers.kinds <= FEW_KINDS {
            partition.fill_by_counting(&answered, answers.kinds);
        } else if answers.is_narrow() {
            partition.fill_in_order_of_arrival(&answered);
        } else {
            partition.fill_by_sorting(&mut answered);
        }
        partition
    }

    #[inline]
    fn fill_by_counting(&mut self, answered: &[Answered], kinds: usize) {
        // `% FEW_KINDS` changes no answer, and spares a bounds check.
        let mut places = [0u16; FEW_KINDS];
        for one in answered {
            places[one.answer() % FEW_KINDS] += 1;
        }
        // Each count becomes the place where its part starts.
        let mut start = 0;
        for place in &mut places[..kinds] {
            start += std::mem::replace(place, start);
        }
        let slots = &mut self.secrets[..];
        for one in answered {
            let place = &mut places[one.answer() % FEW_KINDS];
            slots[usize::from(*place)] = one.secret();
            *place += 1;
        }
        // Each place is now where its part ends. The first is that of `WIN`, which is thus left out.
        self.edges.extend_from_slice(&places[..kinds]);
    }

    /// A counting sort that visits only the answers which occur, each of which is one byte.
    #[inline]
    fn fill_in_order_of_arrival(&mut self, answered: &[Answered]) {
        let mut places = [0u16; 256];
        let mut arrivals = [0u8; 256];
        let mut arrived = 0;
        for one in answered {
            let place = &mut places[one.answer() % 256];
            arrivals[arrived % 256] = one.answer() as u8;
            arrived += usize::from(*place == 0 && one.answer() != usize::from(WIN));
            *place += 1;
        }
        let mut start = std::mem::take(&mut places[usize::from(WIN)]);
        self.edges.push(start);
        for &answer in &arrivals[..arrived] {
            start += std::mem::replace(&mut places[usize::from(answer)], start);
            self.edges.push(start);
        }
        let slots = &mut self.secrets[..];
        for one in answered {
            let place = &mut places[one.answer() % 256];
            slots[usize::from(*place)] = one.secret();
            *place += 1;
        }
    }

    #[inline]
    fn fill_by_sorting(&mut self, answered: &mut [Answered]) {
        answered.sort_unstable();
        for (slot, one) in self.secrets.iter_mut().zip(&*answered) {
            *slot = one.secret();
        }
        let found = usize::from(answered[0].answer() == usize::from(WIN));
        let mut end = found as u16;
        self.edges.push(end);
        for part in answered[found..].chunk_by(|one, other| one.answer() == other.answer()) {
            end += part.len() as u16;
            self.edges.push(end);
        }
    }

    /// The parts that are not empty, in an order that depends only on the set and the guess.
    #[inline]
    pub(crate) fn parts(&self) -> impl Iterator<Item = &[CodeId]> {
        let filled = self.edges.windows(2).filter(|pair| pair[0] < pair[1]);
        filled.map(|pair| &self.secrets[pair[0].into()..pair[1].into()])
    }
}
