//! A problem in words: the prompt, and why the answer is right.

use hissho_partizan::Board;
use hissho_values::Player;

use super::game::Game;
use super::problem::{Problem, Reason};
use crate::letters;

const TILES: &str = "\
This is a position in the two-player game Turning Tiles.

The board has blue tiles (L), red tiles (R), green tiles (G), black tiles (.) and tokens (o). \
Tokens stand on black tiles and belong to nobody.

The players, Left and Right, move in turn. A move slides any one token one or more squares in a \
straight line: up, down, left or right. Left may slide a token only onto and over blue and green \
tiles, and Right only onto and over red and green tiles; one move may mix the two colours. The player \
may stop on any such tile. Every tile that the token passes or stops on turns black, and no token can \
enter a black tile. A player who has no move on their turn loses.

Squares are named by column letter and row number. The move b2-d2 slides the token on b2 to d2.";

const DOMINEERING: &str = "\
This is a position in the two-player game Domineering.

The board has free squares (.) and filled squares (#). The players, Left and Right, move in turn. A \
move places a domino, which fills two free squares that share a side. Left places dominoes only \
vertically, and Right only horizontally. A player who has no move on their turn loses.

Squares are named by column letter and row number. The move b2-c2 places a domino on b2 and c2.";

const CRAM: &str = "\
This is a position in the two-player game Cram.

The board has free squares (.) and filled squares (#). The players, Left and Right, move in turn. A \
move places a domino, which fills two free squares that share a side, vertically or horizontally. A \
player who has no move on their turn loses.

Squares are named by column letter and row number. The move b2-c2 places a domino on b2 and c2.";

const CLOBBER: &str = "\
This is a position in the two-player game Clobber.

The board has Left's stones (x), Right's stones (o) and empty squares (.). The players move in turn. A \
move takes one of your stones one square up, down, left or right onto a stone of the opponent, which \
is removed. A stone never moves to an empty square. A player who has no move on their turn loses.

Squares are named by column letter and row number. The move b2-c2 moves the stone on b2 to c2.";

/// The rows, with the names of the columns above them and their own numbers before them.
fn labelled(rows: &[&str]) -> String {
    let margin = rows.len().to_string().len().max(2);
    let pitch = Board::column_name(rows[0].len() - 1).len();
    let line = |label: &str, cells: Vec<String>| {
        let cells = cells.iter().map(|cell| format!(" {cell:>pitch$}"));
        format!("{label:>margin$}{}\n", String::from_iter(cells))
    };
    let mut board = line("", (0..rows[0].len()).map(Board::column_name).collect());
    for (number, row) in (1..).zip(rows) {
        board += &line(&format!("{number}"), row.chars().map(String::from).collect());
    }
    board
}

impl Problem {
    /// The rules, the board and the question.
    pub fn prompt(&self) -> String {
        let rows: Vec<&str> = self.position.split('|').collect();
        let (rules, example) = match self.game {
            Game::Tiles => (TILES, "b2-d2"),
            Game::Domineering => (DOMINEERING, "b2-c2"),
            Game::Cram => (CRAM, "b2-c2"),
            Game::Clobber => (CLOBBER, "b2-c2"),
        };
        let mut prompt = format!("{rules}\n\n{}\n", labelled(&rows));
        if self.game == Game::Tiles {
            let mut tokens = Vec::new();
            for (row, tiles) in rows.iter().enumerate() {
                let columns = tiles.match_indices('o');
                tokens.extend(columns.map(|(column, _)| letters::name([row, column])));
            }
            prompt += &format!("The tokens are on {}. ", tokens.join(", "));
        }
        let player = self.player;
        prompt
            + &format!(
                "You are {player} and {}. It is your turn.\n\n\
                 Find a move after which you win whatever {} does. End your reply with a line of the form \"ANSWER: {example}\".",
                self.game.role(player),
                !player
            )
    }

    /// The answer, by the components' values if there are any.
    pub fn explanation(&self) -> String {
        if self.parts.is_empty() {
            let names = Vec::from_iter(self.winning_moves.iter().map(|winning| &*winning.name));
            return format!(
                "The board is connected. A complete search shows that {} wins by {}. No other move wins.",
                self.player,
                names.join(" or ")
            );
        }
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
            let Some(Reason { part, value, total }) = &winning.reason else { continue };
            let total =
                total.as_ref().map_or("such a sum".to_owned(), |total| format!("a sum of {total}"));
            let before = &self.parts[*part].value;
            text += &format!(" {} turns {before} into {value}, and leaves {total}.", winning.name);
        }
        text + " No other move wins."
    }
}
