//! Partizan subtraction: take from a heap a number that is in your own set. In `1,3;2,3;6`, Left may
//! take 1 or 3 and Right 2 or 3, from a heap of 6.

use std::fmt;
use std::sync::Arc;

use hissho_job::Job;
use hissho_text::{InputError, to_narrow};
use hissho_values::Player;

use crate::diagram::Diagram;
use crate::evaluator::Visit;
use crate::game::Game;
use crate::ruleset::About;
use crate::survey::Sizes;

const LARGEST_NUMBER: u32 = 1_000_000;
const MOST_MEMBERS: usize = 1000;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Subtraction {
    /// Each player's, in rising order.
    sets: Arc<[Vec<u32>; 2]>,
    heap: u32,
}

/// `digits` is a slice of `text`.
fn read_number(text: &str, digits: &str, least: u32) -> Result<u32, InputError> {
    let number = digits.trim().parse().ok();
    number.filter(|number| (least..=LARGEST_NUMBER).contains(number)).ok_or_else(|| {
        let message = format!("expected a whole number from {least} to 1,000,000");
        InputError::new(message).at_part(text, digits)
    })
}

fn read_set(text: &str, written: &str) -> Result<Vec<u32>, InputError> {
    let written = written.trim();
    let members = written.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    let mut set = Vec::new();
    for member in members.unwrap_or(written).split([',', ' ']).filter(|word| !word.is_empty()) {
        if set.len() == MOST_MEMBERS {
            return Err(InputError::new("a set is limited to 1,000 numbers"));
        }
        set.push(read_number(text, member, 1)?);
    }
    set.sort_unstable();
    set.dedup();
    Ok(set)
}

impl Game for Subtraction {
    const ABOUT: About = About {
        name: "partizan-subtraction",
        title: "Partizan Subtraction",
        help: "Take from the heap a number that is in your own set. A position is Left's set, \
               Right's set and the heap.",
        example: "1,3;2,3;6",
    };
    const SIZES: Sizes = Sizes { unit: "counters", usual: 9 };

    /// The number that is taken.
    type Move = u32;

    fn parse(typed: &str) -> Result<Self, InputError> {
        let narrow = to_narrow(typed);
        let text = narrow.trim();
        let [left, right, heap] = text.splitn(4, ';').collect::<Vec<_>>()[..] else {
            let message = "expected Left's set, Right's set and the heap, as in `1,3;2,3;6`";
            return Err(InputError::new(message));
        };
        let sets = Arc::new([read_set(text, left)?, read_set(text, right)?]);
        Ok(Self { sets, heap: read_number(text, heap, 0)? })
    }

    /// A heap of this size with every two sets. Numbers above the heap would make no difference.
    fn each_of_size(size: usize, _: &Job, visit: &mut dyn FnMut(Self) -> Visit) -> Visit {
        let heap = size as u32;
        let set =
            |bits: u128| Vec::from_iter((1..=heap).filter(|take| bits >> (take - 1) & 1 == 1));
        for left in 0..1 << size {
            for right in 0..1 << size {
                visit(Self { sets: Arc::new([set(left), set(right)]), heap })?;
            }
        }
        Ok(())
    }

    fn moves(&self, player: Player) -> impl Iterator<Item = u32> {
        self.sets[player].iter().copied().take_while(|&taken| taken <= self.heap)
    }

    fn play(&self, taken: u32) -> Self {
        Self { sets: Arc::clone(&self.sets), heap: self.heap - taken }
    }

    fn move_name(&self, taken: u32) -> String {
        taken.to_string()
    }

    fn diagram(&self) -> Diagram {
        Diagram::Heap { counters: self.heap, sets: (*self.sets).clone() }
    }

    /// Who wins a heap takes one step for each smaller heap, while values grow without end.
    fn is_small(&self) -> bool {
        self.heap <= 8
    }

    /// The sets are shared with other heaps, but may outlive them all.
    fn heap_bytes(&self) -> usize {
        size_of::<[Vec<u32>; 2]>()
            + self.sets.iter().map(|set| size_of_val(&set[..])).sum::<usize>()
    }
}

impl fmt::Display for Subtraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for set in self.sets.iter() {
            write!(f, "{};", Vec::from_iter(set.iter().map(u32::to_string)).join(","))?;
        }
        write!(f, "{}", self.heap)
    }
}
