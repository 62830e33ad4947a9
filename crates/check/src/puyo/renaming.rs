//! One spelling for all positions that differ only in the names of their colours.

use super::rules::{Color, Pair};

/// The colours that have been met, in order. The first is renamed `A`, the second `B`, and so on.
#[derive(Default)]
struct Names(Vec<Color>);

impl Names {
    fn of(&mut self, color: Color) -> Color {
        let place = match self.0.iter().position(|&met| met == color) {
            Some(place) => place,
            None => {
                self.0.push(color);
                self.0.len() - 1
            }
        };
        b'A' + place as u8
    }
}

/// Renames the colours of a board and of the queue of pairs to come.
///
/// Colours on the board are named by their first appearance. The others are named in the order of how
/// often the first pair holds them, then the second, and so on. So the board `CCA` with the queue
/// `BD,AD` becomes `AAB` with `CD,BC`: the old `D` comes before the old `B`, as the second pair has it.
///
/// Soundness needs only that this is a renaming, which changes nothing in the game.
pub(super) fn rename<'a>(board: impl Iterator<Item = &'a mut Color>, queue: &mut [Pair]) {
    let mut names = Names::default();
    for color in board {
        *color = names.of(*color);
    }

    let count_in_each_pair = |color: Color| {
        queue.iter().map(move |pair| pair.iter().filter(|&&other| other == color).count())
    };
    let mut queued = queue.concat();
    queued.sort_by(|&one, &other| count_in_each_pair(other).cmp(count_in_each_pair(one)));
    for color in queued {
        names.of(color);
    }

    for pair in queue {
        *pair = pair.map(|color| names.of(color));
        pair.sort();
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_example_is_renamed_as_it_says() {
        let mut board = *b"CCA";
        let mut queue = [*b"BD", *b"AD"];
        super::rename(board.iter_mut(), &mut queue);
        assert_eq!((board, queue), (*b"AAB", [*b"CD", *b"BC"]));
    }
}
