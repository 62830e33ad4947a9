//! A way for the player to restrain itself: each column keeps to a few colours. It leaves so few
//! boards that wide games come within reach.

use std::fmt;

use hissho_text as text;
use hissho_text::InputError;

use crate::game::{Game, Pair, letter};

/// For each column, a bit for each colour that may rest in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Palettes(Vec<u32>);

impl Palettes {
    pub(super) fn new(palettes: Vec<u32>) -> Self {
        Self(palettes)
    }

    /// The palette of column `x`, which is empty past either end.
    pub(super) fn of(&self, x: usize) -> u32 {
        self.0.get(x).copied().unwrap_or(0)
    }

    /// Reads `A,B,CD`. Columns past the list stay empty.
    pub(crate) fn parse(typed: &str, game: Game) -> Result<Self, InputError> {
        let typed = text::to_narrow(typed).to_uppercase();
        let mut palettes = Vec::new();
        for word in typed.split(',') {
            let mut palette = 0;
            for symbol in word.trim().chars() {
                let Some(color) = (0..game.colors).find(|&color| letter(color) == symbol) else {
                    let last = letter(game.colors - 1);
                    let message =
                        format!("`{symbol}` in the palettes is no colour: use A to {last}");
                    return Err(InputError::new(message));
                };
                palette |= 1 << color;
            }
            palettes.push(palette);
        }
        if palettes.len() > game.width {
            let message =
                format!("{} palettes do not fit a width of {}", palettes.len(), game.width);
            return Err(InputError::new(message));
        }
        Ok(Self(palettes))
    }

    /// The columns in which `color` may rest.
    pub(super) fn columns_of(&self, color: usize) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |&x| self.0[x] >> color & 1 == 1)
    }

    /// The palettes in which every pair has a place, those with the fewest extra colours first.
    pub(crate) fn candidates(game: Game) -> impl Iterator<Item = Self> + Send {
        // Listing them for larger games would take longer than a search may pause.
        const WIDEST: usize = 8;
        const MOST_COLORS: u8 = 4;
        const MOST_EXTRA_COLORS: u32 = 3;
        (0..=MOST_EXTRA_COLORS).flat_map(move |extra_colors| {
            let mut found = Vec::new();
            if game.colors <= MOST_COLORS {
                Self(Vec::new()).extend(game, game.width.min(WIDEST), extra_colors, &mut found);
            }
            found.sort_by_cached_key(Self::wasted_seams);
            found
        })
    }

    /// Tries every way to add `columns` palettes that have `extra_colors` beyond one each. New colours
    /// come in the order of their names, since other orders are only renamings.
    fn extend(&mut self, game: Game, columns: usize, extra_colors: u32, found: &mut Vec<Self>) {
        if columns == 0 {
            // Of a list and its mirror image, only one is kept.
            let sizes = || self.0.iter().map(|palette| palette.count_ones());
            let is_first_image = sizes().le(sizes().rev());
            if extra_colors == 0
                && is_first_image
                && game.pairs().into_iter().all(|pair| self.has_place(pair))
            {
                found.push(self.clone());
            }
            return;
        }
        let used = self.0.iter().fold(0, |all, palette| all | palette);
        for palette in 1u32..1 << game.colors {
            let extra = palette.count_ones() - 1;
            let skips_no_color = ((used | palette) + 1).is_power_of_two();
            if extra <= extra_colors && self.0.last() != Some(&palette) && skips_no_color {
                self.0.push(palette);
                self.extend(game, columns - 1, extra_colors - extra, found);
                self.0.pop();
            }
        }
    }

    /// The number of seams whose two palettes together are those of one column, or of an earlier seam.
    fn wasted_seams(&self) -> usize {
        let seams: Vec<u32> = self.0.windows(2).map(|two| two[0] | two[1]).collect();
        let is_wasted = |&x: &usize| self.0.contains(&seams[x]) || seams[..x].contains(&seams[x]);
        (0..seams.len()).filter(is_wasted).count()
    }

    /// Whether a pair can stand in one column, or lie across two.
    pub(super) fn has_place(&self, [one, other]: Pair) -> bool {
        let fits = |first: u32, second: u32| first >> one & 1 == 1 && second >> other & 1 == 1;
        self.0.iter().any(|&palette| fits(palette, palette))
            || self.0.windows(2).any(|two| fits(two[0], two[1]) || fits(two[1], two[0]))
    }
}

impl fmt::Display for Palettes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |&palette: &u32| {
            (0..32).filter(|color| palette >> color & 1 == 1).map(letter).collect()
        };
        f.write_str(&self.0.iter().map(word).collect::<Vec<String>>().join(","))
    }
}
