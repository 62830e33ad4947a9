use smallvec::SmallVec;

use crate::CodeId;
use crate::answers::{Answers, WIN};

/// With at most this many kinds of answer, counting them is faster than sorting.
const FEW: usize = 64;

/// The secrets that a guess does not find, by answer. Each part keeps their order.
pub(crate) struct Partition {
    secrets: SmallVec<[CodeId; 128]>,
    /// Where each part starts, and where the last ends.
    edges: SmallVec<[u16; FEW + 4]>,
}

impl Partition {
    #[inline]
    pub(crate) fn new(answers: &Answers, secrets: &[CodeId], guess: CodeId) -> Self {
        let mut told: SmallVec<[u32; 128]> = smallvec::smallvec![0; secrets.len()];
        for (told, &secret) in told.iter_mut().zip(secrets) {
            *told = u32::from(answers.get(secret, guess)) << 16 | u32::from(secret);
        }
        let mut sorted: SmallVec<[CodeId; 128]> = smallvec::smallvec![0; secrets.len()];
        let mut edges = SmallVec::new();
        if answers.kinds <= FEW {
            let (mut places, slots) = ([0u16; FEW], &mut sorted[..]);
            told.iter().for_each(|told| places[(told >> 16) as usize % FEW] += 1);
            (places[..answers.kinds].iter_mut())
                .fold(0, |start, place| start + std::mem::replace(place, start));
            for &told in &told {
                let place = &mut places[(told >> 16) as usize % FEW];
                slots[usize::from(*place)] = told as CodeId;
                *place += 1;
            }
            edges.extend_from_slice(&places[..answers.kinds]);
        } else {
            told.sort_unstable();
            sorted.iter_mut().zip(&told).for_each(|(slot, &told)| *slot = told as CodeId);
            let mut end = u16::from(told[0] >> 16 == u32::from(WIN));
            edges.push(end);
            for part in told[end.into()..].chunk_by(|one, other| one >> 16 == other >> 16) {
                end += part.len() as u16;
                edges.push(end);
            }
        }
        Self { secrets: sorted, edges }
    }

    #[inline]
    pub(crate) fn parts(&self) -> impl Iterator<Item = &[CodeId]> {
        let filled = self.edges.windows(2).filter(|pair| pair[0] < pair[1]);
        filled.map(|pair| &self.secrets[pair[0].into()..pair[1].into()])
    }
}
