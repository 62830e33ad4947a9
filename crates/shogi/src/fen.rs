//! Tells Fairy-Stockfish's FEN from an SFEN. Its hands are in brackets after the board, and its `w` is
//! the first player, who is `b` in an SFEN. To mistake one for the other would hand over the move.

use hissho_text::InputError;

use crate::board::Side;

/// What follows the board, in either notation.
pub(crate) struct Tail<'a> {
    pub(crate) turn: Side,
    /// Letters with counts, or `-`, or nothing.
    pub(crate) hands: &'a str,
}

pub(crate) fn is_number(word: &str) -> bool {
    word.bytes().all(|digit| digit.is_ascii_digit())
}

/// The signs that a position is in one notation or the other, apart from its last words.
pub(crate) struct Signs<'a> {
    /// The word `fen` came first.
    pub(crate) is_called_fen: bool,
    /// The word `sfen` came first.
    pub(crate) is_called_sfen: bool,
    /// What is in the brackets after the board.
    pub(crate) bracketed: Option<&'a str>,
}

impl<'a> Signs<'a> {
    /// Reads `turn` and the words after it as a FEN's, or gives `None` if nothing suggests one.
    pub(crate) fn fen_tail(
        &self,
        turn: &str,
        rest: &[&str],
    ) -> Result<Option<Tail<'a>>, InputError> {
        // A FEN may have a `-` for castling and one for en passant, and then two counters.
        let dashes = rest.iter().take_while(|&&word| word == "-").count();
        let counters = &rest[dashes..];
        let fits_fen =
            dashes <= 2 && counters.len() <= 2 && counters.iter().all(|word| is_number(word));
        let fits_sfen = dashes == 1 && counters.len() <= 1;
        let is_marked = self.is_called_fen || self.bracketed.is_some() || (fits_fen && dashes == 2);
        let has_both_counters = fits_fen && counters.len() == 2;
        if !is_marked && !has_both_counters {
            return Ok(None);
        }
        let is_doubtful = !is_marked || self.is_called_sfen || (fits_sfen && !self.is_called_fen);
        if is_doubtful || !fits_fen {
            return Err(InputError::new(
                "this is partly an SFEN, in which `b` is the first player, and partly a FEN, in which \
                 `w` is; write an SFEN as in `1sk/3/K2 b S 1`, or a FEN as in `1sk/3/K2[S] w 0 1`",
            ));
        }
        let turn = if turn.eq_ignore_ascii_case("w") { Side::Sente } else { Side::Gote };
        Ok(Some(Tail { turn, hands: self.bracketed.unwrap_or_default() }))
    }
}
