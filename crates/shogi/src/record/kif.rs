//! Reads Kakinoki's KIF, and BOD, which is its board without moves.
//!
//! ```text
//! 後手の持駒：なし
//!   ３ ２ １
//! +---------+
//! | ・v銀v玉|一
//! | ・ ・ ・|二
//! | 玉 銀 ・|三
//! +---------+
//! 先手の持駒：なし
//! 手数----指手---------消費時間--
//!    1 ２二銀(23)   ( 0:02/00:00:02)
//!    2 同　銀(21)
//! ```

use std::sync::LazyLock;

use hissho_text::{InputError, to_narrow};
use regex_lite::Regex;

use super::names::{ENDINGS, GAMES, NUMERALS, Names};
use super::replay::{Line, Replay, Setup};
use super::{Kings, Record};
use crate::board::{BySide, Side};
use crate::moves::Move;
use crate::position::Position;
use crate::rules::Rules;
use crate::sfen;

/// A move: its number, its square or `同`, the piece with what it does, and the square that it left.
static MOVE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x) ^(?<number>\d+)?? \s* [▲△▼▽☗☖]?
        (?<written>
            (?: 同 | (?<file>[1-9]) (?<rank>[一二三四五六七八九]) ) \s*
            (?<piece>[^(]+?) \s*
            (?: 打 | \( (?<from>[1-9][1-9]) \) )
        )
        \s* (?: \( [\d\s:/.]* \) )? \s* \+? $";
    Regex::new(pattern).expect("the pattern is valid")
});

const SENTE_MARKS: [char; 3] = ['▲', '▼', '☗'];
const GOTE_MARKS: [char; 3] = ['△', '▽', '☖'];

/// Whether the text has Japanese in it, which an SFEN never has.
pub(super) fn is_kif(text: &str) -> bool {
    text.contains(|symbol| matches!(symbol, 'ぁ'..='ヿ' | '一'..='鿿'))
}

pub(super) fn read(rules: &Rules, text: &str, kings: Kings) -> Result<Record, InputError> {
    let names = Names::of(rules);
    let is_remark = |line: &Line<'_>| line.text.starts_with(['#', '*', '&', '＊', '＃']);
    let mut lines = Line::all(text).filter(|line| !is_remark(line)).peekable();
    let mut header = Header::new();
    while let Some(line) = lines.next_if(|line| !begins_moves(&to_narrow(line.text))) {
        header.read(rules, &names, line)?;
    }
    if !header.is_recognised && lines.peek().is_none() {
        return Err(InputError::new(
            "expected an SFEN, or KIF with a board, a line `手合割` or moves; \
             a .kif file is read as Shift_JIS, and a .kifu file as UTF-8",
        ));
    }
    // A record that begins at a board may count its moves from an earlier start.
    let mut due = (header.setup.ranks == 0).then_some(1);
    let mut replay = Replay::of(header.record(rules, kings)?);
    let mut is_in_variation = false;
    for line in lines {
        let narrow = to_narrow(line.text);
        if narrow.starts_with('|') || narrow.starts_with("手合割") || narrow.contains("の持駒")
        {
            return Err(line.fault("a second position begins here, but a file holds one game"));
        }
        is_in_variation |= narrow.starts_with("変化");
        if is_in_variation || narrow.starts_with("手数-") || narrow.starts_with("まで") {
            continue;
        }
        if let Some(ending) = ending_of(&narrow) {
            replay.end_with(ending);
            continue;
        }
        let Some(parts) = MOVE.captures(&narrow) else {
            if is_tag(&narrow) {
                continue;
            }
            return Err(line.fault(why_no_move(&narrow)));
        };
        replay.require_open(line)?;
        let number = parts.name("number").and_then(|number| number.as_str().parse::<u32>().ok());
        if let (Some(number), Some(due)) = (number, due)
            && u64::from(number) != due
        {
            return Err(line.fault(format!("expected move {due}, not move {number}")));
        }
        due = due.or(number.map(u64::from)).map(|number| number + 1);
        let played = move_of(rules, &names, &replay.record, &parts);
        replay.play(rules, played, &parts["written"], line);
    }
    replay.finish()
}

fn begins_moves(line: &str) -> bool {
    let is_numbered = line.starts_with(|symbol: char| symbol.is_ascii_digit());
    // A first move that is malformed must not pass for a tag or a title.
    let after_digits = without_number(line);
    let has_square = after_digits.starts_with(NUMERALS) || after_digits.starts_with('同');
    line.starts_with("手数-")
        || line.starts_with(SENTE_MARKS)
        || line.starts_with(GOTE_MARKS)
        || (is_numbered && (has_square || ending_of(line).is_some()))
        || MOVE.is_match(line)
}

fn without_number(line: &str) -> &str {
    line.trim_start_matches(|symbol: char| symbol.is_ascii_digit() || symbol == ' ')
}

/// Whether it is a line such as `終了日時:2024/05/06`. A move's time has a colon too.
fn is_tag(line: &str) -> bool {
    let is_in_move = |symbol: char| symbol.is_ascii_digit() || symbol == '(';
    line.split_once(':').is_some_and(|(key, _)| !key.contains(is_in_move))
}

fn ending_of(line: &str) -> Option<&'static str> {
    let word = without_number(line);
    ENDINGS.iter().map(|&(kif, _)| kif).find(|kif| word.starts_with(kif))
}

fn why_no_move(line: &str) -> &'static str {
    if line.starts_with(SENTE_MARKS) || line.starts_with(GOTE_MARKS) {
        "this is KI2, whose moves do not say where they come from; save the game as KIF"
    } else {
        "expected a move such as `1 ２二銀(23)` or `2 １二歩打`, or an ending such as `3 投了`"
    }
}

fn numeral(symbol: char) -> Option<u8> {
    (1..).zip(NUMERALS).find(|&(_, numeral)| numeral == symbol).map(|(value, _)| value)
}

/// The move that a match of [`MOVE`] names, if its squares and its piece fit the position.
fn move_of(
    rules: &Rules,
    names: &Names,
    record: &Record,
    parts: &regex_lite::Captures<'_>,
) -> Option<Move> {
    let position = record.end();
    let to = match (parts.name("file"), parts.name("rank")) {
        (Some(file), Some(rank)) => {
            rules.square_at(file.as_str().parse().ok()?, numeral(rank.as_str().chars().next()?)?)?
        }
        _ => record.moves().last()?.destination(),
    };
    let (face, action) = names.strip(&parts["piece"])?;
    // Some programs add the words by which people tell two pieces apart.
    let action = action.trim_matches([' ', '右', '左', '直', '上', '引', '寄', '行']);
    let Some(from) = parts.name("from").map(|from| from.as_str().as_bytes()) else {
        let dropped = Move::dropping(face.owned_by(position.turn), to);
        return action.is_empty().then_some(dropped);
    };
    let from = rules.square_at(from[0] - b'0', from[1] - b'0')?;
    if position.at(from)? != face.owned_by(position.turn) {
        return None;
    }
    let turns_over = match action {
        "" => position.must_turn_over(rules, from, to),
        "成" => true,
        "不成" | "生" => false,
        _ => return None,
    };
    position.step(from, to, turns_over)
}

/// What the lines above the moves have said.
struct Header<'a> {
    setup: Setup,
    /// The line `手合割`, and the game or handicap that it names.
    game: Option<(Line<'a>, String)>,
    /// The last line that gave a piece to a hand.
    hand: Option<Line<'a>>,
    turn: Option<Side>,
    /// Who made the move that a BOD shows as the last one.
    last_mover: Option<Side>,
    players: BySide<&'a str>,
    /// Whether any line so far is one that only KIF has.
    is_recognised: bool,
}

/// The player whom a line begins with, and the rest of it. A handicap game has other words for them.
fn strip_side(line: &str) -> Option<(Side, &str)> {
    let words =
        [("先手", Side::Sente), ("下手", Side::Sente), ("後手", Side::Gote), ("上手", Side::Gote)];
    words.into_iter().find_map(|(word, side)| Some((side, line.strip_prefix(word)?)))
}

impl<'a> Header<'a> {
    fn new() -> Self {
        Self {
            setup: Setup::new(),
            game: None,
            hand: None,
            turn: None,
            last_mover: None,
            players: BySide::new("", ""),
            is_recognised: false,
        }
    }

    fn read(&mut self, rules: &Rules, names: &Names, line: Line<'a>) -> Result<(), InputError> {
        let narrow = to_narrow(line.text);
        let is_frame = |symbol: char| matches!(symbol, '+' | '-' | ' ' | '1'..='9');
        if narrow.starts_with('|') {
            self.read_rank(rules, names, line.text).map_err(|reason| line.fault(reason))?;
        } else if let Some(game) = narrow.strip_prefix("手合割") {
            self.game = Some((line, game.trim_matches([':', ' ']).to_owned()));
        } else if let Some(last_move) = narrow.strip_prefix("手数=") {
            if last_move.contains(SENTE_MARKS) {
                self.last_mover = Some(Side::Sente);
            } else if last_move.contains(GOTE_MARKS) {
                self.last_mover = Some(Side::Gote);
            }
        } else if let Some(turn) = narrow.strip_prefix("手番") {
            let side = strip_side(turn.trim_matches([':', ' ']));
            self.turn = Some(side.ok_or_else(|| line.fault("expected `先手` or `後手`"))?.0);
        } else if let Some((side, rest)) = strip_side(&narrow) {
            return self.read_player(names, side, rest, line);
        } else if narrow.chars().all(is_frame) || narrow.contains(':') || !self.is_recognised {
            // The board's frame, a tag such as the date, or a title above the record.
            return Ok(());
        } else if !narrow.starts_with("まで") && narrow != "盤面反転" {
            return Err(line.fault("expected a rank of the board, a hand, a tag or a move"));
        }
        self.is_recognised = true;
        Ok(())
    }

    /// Reads a line that begins with a player. `rest` follows that word.
    fn read_player(
        &mut self,
        names: &Names,
        side: Side,
        rest: &str,
        line: Line<'a>,
    ) -> Result<(), InputError> {
        let about = rest.trim_start_matches([' ', 'の']);
        if let Some(hand) = about.strip_prefix("持駒").or(about.strip_prefix("持ち駒")) {
            self.read_hand(names, side, hand, line)?;
        } else if about == "番" {
            self.turn = Some(side);
        } else if about.starts_with(':') {
            self.players[side] = line.text.split_once([':', '：']).map_or("", |(_, name)| name);
        } else if !about.contains(':') || about.contains('駒') {
            return Err(line.fault("expected a hand such as `先手の持駒：歩二`, or `後手番`"));
        }
        Ok(())
    }

    /// Reads a rank such as `| ・v銀v玉|一`. It is not narrowed, as `ｖ` may be a piece.
    fn read_rank(&mut self, rules: &Rules, names: &Names, rank: &str) -> Result<(), String> {
        let mut parts = rank.split(['|', '｜']).skip(1);
        let mut rest = parts.next().unwrap_or_default().trim();
        let label = parts.next().and_then(|label| label.trim().chars().next()).and_then(numeral);
        if label.is_some_and(|label| label != self.setup.ranks + 1) {
            return Err(format!("expected rank {} of the board", self.setup.ranks + 1));
        }
        let mut cells = Vec::new();
        while !rest.is_empty() {
            if let Some(after) = rest.strip_prefix(['・', '･', '·', '.']) {
                cells.push(None);
                rest = after.trim_start();
                continue;
            }
            let (side, written) = match rest.strip_prefix(['v', 'V']) {
                Some(written) => (Side::Gote, written),
                None => (Side::Sente, rest.trim_start_matches('^')),
            };
            let (face, after) = names.strip(written).ok_or_else(|| no_piece(names, written))?;
            cells.push(Some(face.owned_by(side)));
            rest = after.trim_start();
        }
        self.setup.add_rank(rules, &cells)
    }

    /// Reads a hand such as `:金 歩十二`.
    fn read_hand(
        &mut self,
        names: &Names,
        side: Side,
        hand: &str,
        line: Line<'a>,
    ) -> Result<(), InputError> {
        const SEPARATORS: [char; 4] = [':', ' ', ',', '、'];
        let mut rest = hand.trim_matches(SEPARATORS);
        if ["なし", "無し"].contains(&rest) {
            return Ok(());
        }
        while !rest.is_empty() {
            let (face, after) =
                names.strip(rest).ok_or_else(|| line.fault(no_piece(names, rest)))?;
            let is_digit = |symbol: char| {
                symbol == '十' || symbol.is_ascii_digit() || NUMERALS.contains(&symbol)
            };
            let (digits, after) =
                after.split_at(after.find(|symbol| !is_digit(symbol)).unwrap_or(after.len()));
            let count =
                count_of(digits).ok_or_else(|| line.fault(format!("`{digits:.9}` is no count")))?;
            self.setup.give(side, face, count.into()).map_err(|reason| line.fault(reason))?;
            self.hand = Some(line);
            rest = after.trim_start_matches(SEPARATORS);
        }
        Ok(())
    }

    /// The record as it is before its first move.
    fn record(self, rules: &Rules, kings: Kings) -> Result<Record, InputError> {
        self.setup.require_whole_board(rules)?;
        let mut start =
            if self.setup.ranks == 0 { self.named_start(rules)? } else { self.setup.position };
        start.turn = self.turn.or(self.last_mover.map(|side| !side)).unwrap_or(start.turn);
        let mut record = Record::starting_at(start.checked(rules, kings)?);
        for side in Side::BOTH {
            record.name_player(side, self.players[side]);
        }
        Ok(record)
    }

    /// The start of a record that shows no board.
    fn named_start(&self, rules: &Rules) -> Result<Position, InputError> {
        if let Some(hand) = self.hand {
            return Err(hand.fault("there is a hand, but no board"));
        }
        let Some((line, game)) = &self.game else { return Ok(rules.start) };
        if game.is_empty() || game == "平手" {
            return Ok(rules.start);
        }
        let Some((_, start)) = GAMES.iter().find(|(names, _)| names.contains(&game.as_str()))
        else {
            return Err(line.fault(format!(
                "the start of `{game:.40}` is not known, so the record must show its board"
            )));
        };
        let start = sfen::read(rules, start, Kings::Both)
            .map_err(|fault| line.fault(format!("`{game}` is another game: {fault}")))?;
        Ok(start.end)
    }
}

fn no_piece(names: &Names, text: &str) -> String {
    format!("`{text:.1}` is no piece of this variant, which has {}", names.listed())
}

/// The count after a piece in hand, as in `二` or `十八`; nothing means one.
fn count_of(digits: &str) -> Option<u8> {
    match *Vec::from_iter(digits.chars().take(4)) {
        [] => Some(1),
        ['十'] => Some(10),
        ['十', units] => Some(10 + numeral(units)?),
        [tens, '十'] => Some(10 * numeral(tens)?),
        [tens, '十', units] => Some(10 * numeral(tens)? + numeral(units)?),
        [units] if !units.is_ascii() => numeral(units),
        _ => digits.parse().ok(),
    }
}
