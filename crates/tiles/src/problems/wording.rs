//! A problem in words: the prompt, and why the answer is right.

use hissho_partizan::Board;
use hissho_values::Player;

use super::problem::Problem;
use crate::letters;

const RULES: &str = "\
This is a position in the two-player game Turning Tiles.

The board has blue tiles (L), red tiles (R), green tiles (G), black tiles (.) and tokens (o). \
Tokens stand on black tiles and belong to nobody.

The players, Left and Right, move in turn. A move slides any one token one or more squares in a \
straight line: up, down, left or right. Left may slide a token only onto and over blue and green \
tiles, and Right only onto and over red and green tiles; one move may mix the two colours. The player \
may stop on any such tile. Every tile that the token passes or stops on turns black, and no token can \
enter a black tile. A player who has no move on their turn loses.

Squares are named by column letter and row number. The move b2-d2 slides the token on b2 to d2.";

impl Problem {
    /// The rules, the board and the question.
    pub fn prompt(&self) -> String {
        let rows: Vec<&str> = self.position.split('|').collect();
        let line = |label: &str, cells: Vec<String>| format!("{label:>2} {}\n", cells.join(" "));
        let mut board = line("", (0..rows[0].len()).map(Board::column_name).collect());
        let mut tokens = Vec::new();
        for (row, tiles) in rows.iter().enumerate() {
            board += &line(&(row + 1).to_string(), tiles.chars().map(String::from).collect());
            tokens.extend(tiles.match_indices('o').map(|(column, _)| letters::name([row, column])));
        }
        let (player, color) = (self.player, ["blue", "red"][self.player as usize]);
        format!(
            "{RULES}\n\n{board}\nThe tokens are on {}. You are {player:?} and may use {color} and green tiles. It is your turn.\n\n\
             Find a move after which you win whatever {:?} does. End your reply with a line of the form \"ANSWER: b2-d2\".",
            tokens.join(", "),
            !player
        )
    }

    /// The answer, by the components' values.
    pub fn explanation(&self) -> String {
        let values: Vec<String> =
            self.parts.iter().map(|part| format!("{} at {}", part.value, part.token)).collect();
        let total =
            self.total.as_ref().map_or(String::new(), |total| format!(", which add up to {total}"));
        let bound = if self.player == Player::Left { "at least" } else { "at most" };
        let mut text = format!(
            "The components are worth {}{total}. {:?} wins by leaving a sum of {bound} 0.",
            values.join(", "),
            self.player
        );
        for winning in &self.winning_moves {
            let total = winning
                .total
                .as_ref()
                .map_or("such a sum".to_owned(), |total| format!("a sum of {total}"));
            let before = &self.parts[winning.part].value;
            text += &format!(
                " {} turns {before} into {}, and leaves {total}.",
                winning.name, winning.value
            );
        }
        text + " No other move wins."
    }
}
