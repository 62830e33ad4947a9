//! A way for the player to restrain itself: each column keeps to a few colours. It leaves so few
//! boards that wide games come within reach.

use std::fmt;

use hissho_text as text;
use hissho_text::InputError;

use crate::game::{Color, Game, letter};

/// For each column, a bit for each colour that may rest in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Palettes(pub(super) Vec<u32>);

impl Palettes {
    /// Reads `A,B,CD`. Columns past the list stay empty.
    pub(crate) fn parse(typed: &str, game: Game) -> Result<Self, InputError> {
        let typed = text::to_narrow(typed).to_uppercase();
        let bit = |symbol: char| {
            let color = (0..game.colors).find(|&color| letter(color) == symbol);
            let last = letter(game.colors - 1);
            color.map(|color| 1 << color).ok_or_else(|| {
                InputError::new(format!("`{symbol}` in the palettes is no colour: use A to {last}"))
            })
        };
        let palette = |word: &str| word.trim().chars().try_fold(0, |set, one| Ok(set | bit(one)?));
        let palettes = typed.split(',').map(palette).collect::<Result<Vec<_>, InputError>>()?;
        if palettes.len() > game.width {
            let (count, width) = (palettes.len(), game.width);
            return Err(InputError::new(format!("{count} palettes do not fit a width of {width}")));
        }
        Ok(Self(palettes))
    }

    /// Those in which every pair has a place, the plainest first.
    pub(crate) fn candidates(game: Game) -> impl Iterator<Item = Self> + Send {
        // Listing them for larger games would take longer than a search may pause.
        const WIDEST: usize = 8;
        const MOST_COLORS: u8 = 4;
        const MOST_SHARING: u32 = 3;
        (0..=MOST_SHARING).filter(move |_| game.colors <= MOST_COLORS).flat_map(move |sharing| {
            let mut found = Vec::new();
            Self(Vec::new()).extend(game, game.width.min(WIDEST), sharing, &mut found);
            found.sort_by_cached_key(Self::wasted_seams);
            found
        })
    }

    /// Adds `columns` palettes that have `sharing` colours beyond one each. New colours come in
    /// the order of their names, since other orders are only renamings.
    fn extend(&mut self, game: Game, columns: usize, sharing: u32, found: &mut Vec<Self>) {
        if columns == 0 {
            let has_place = |[one, other]: [Color; 2]| self.has_place(1 << one, 1 << other);
            let sizes = || self.0.iter().map(|palette| palette.count_ones());
            let is_first_image = sizes().le(sizes().rev());
            found.extend(
                (sharing == 0 && is_first_image && game.pairs().into_iter().all(has_place))
                    .then(|| self.clone()),
            );
            return;
        }
        let used = self.0.iter().fold(0, |all, palette| all | palette);
        for palette in 1u32..1 << game.colors {
            let extra = palette.count_ones() - 1;
            if extra <= sharing
                && self.0.last() != Some(&palette)
                && ((used | palette) + 1).is_power_of_two()
            {
                self.0.push(palette);
                self.extend(game, columns - 1, sharing - extra, found);
                self.0.pop();
            }
        }
    }

    /// Those that offer no pair that a neighbouring column, or an earlier seam, does not.
    fn wasted_seams(&self) -> usize {
        let seams: Vec<u32> = self.0.windows(2).map(|two| two[0] | two[1]).collect();
        let is_wasted = |&x: &usize| self.0.contains(&seams[x]) || seams[..x].contains(&seams[x]);
        (0..seams.len()).filter(is_wasted).count()
    }

    fn has_place(&self, one: u32, other: u32) -> bool {
        let fits = |left: u32, right: u32| left & one != 0 && right & other != 0;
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
