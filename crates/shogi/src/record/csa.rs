//! Reads the format of the Computer Shogi Association, with ranks as short as the variant's.
//!
//! ```text
//! P1 * -GI-OU
//! P2 *  *  *
//! P3+OU+GI *
//! +
//! +2322GI,T2
//! %TORYO
//! ```

use std::sync::LazyLock;

use hissho_text::{InputError, to_narrow};
use regex_lite::Regex;

use super::names::{ENDINGS, Face, LOSES_BY_FOUL, Names, WINS_BY_FOUL};
use super::replay::{Line, Replay, Setup};
use super::{Kings, Record};
use crate::board::{BySide, Side, Square};
use crate::moves::Move;
use crate::position::Position;
use crate::rules::Rules;

/// Whether some line is a position or a move that only CSA has.
pub(super) fn is_csa(text: &str) -> bool {
    static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            r"(?i)^(PI(\d|,|$)|P[1-9] *(\*|-[A-Z]{2})|P[+-]\d\d[A-Z]{2}|[+-]\d{4}[A-Z]{2}|V\d\.\d)";
        Regex::new(pattern).expect("the pattern is valid")
    });
    to_narrow(text).lines().any(|line| STATEMENT.is_match(line.trim()))
}

pub(super) fn read(rules: &Rules, text: &str, kings: Kings) -> Result<Record, InputError> {
    let mut reader = Reader { rules, names: Names::of(rules), setup: None };
    let mut players = BySide::new("", "");
    let mut replay: Option<Replay> = None;
    let mut is_past_separator = false;
    for line in Line::all(text) {
        if line.text.starts_with(['\'', '‘', '’', '$']) {
            continue;
        }
        if is_past_separator {
            return Err(line.fault("a second game begins here, but a file holds one"));
        }
        if let Some((side, name)) = line.text.strip_prefix(['N', 'n']).and_then(strip_sign) {
            players[side] = name;
            continue;
        }
        let narrow = to_narrow(line.text).to_ascii_uppercase();
        // A comment may follow the last statement of a line.
        let statements = narrow.split('\'').next().unwrap_or_default().split(',');
        for statement in statements.map(str::trim).filter(|statement| !is_idle(statement)) {
            if statement == "/" {
                is_past_separator = true;
            } else if let Some(replay) = &mut replay {
                reader.play(replay, statement, line)?;
            } else if let Some((turn, "")) = strip_sign(statement) {
                replay = Some(Replay::of(Record::starting_at(reader.start(turn, kings)?)));
            } else {
                reader.set_up(statement).map_err(|reason| line.fault(reason))?;
            }
        }
    }
    let replay = replay.ok_or_else(|| InputError::new(NO_TURN))?;
    let mut record = replay.finish()?;
    for side in Side::BOTH {
        record.name_player(side, players[side]);
    }
    Ok(record)
}

const NO_TURN: &str = "after its position, CSA has a line `+` or `-` for the player to move";

/// Whether a statement is empty, the format's version, or the time of a move.
fn is_idle(statement: &str) -> bool {
    let is_figure = |text: &str| text.chars().all(|symbol| matches!(symbol, '0'..='9' | '.'));
    statement.is_empty() || statement.strip_prefix(['V', 'T']).is_some_and(is_figure)
}

fn strip_sign(text: &str) -> Option<(Side, &str)> {
    match text.strip_prefix('+') {
        Some(rest) => Some((Side::Sente, rest)),
        None => Some((Side::Gote, text.strip_prefix('-')?)),
    }
}

struct Reader<'a> {
    rules: &'a Rules,
    names: Names,
    /// `None` until a statement gives some of the position.
    setup: Option<Setup>,
}

impl Reader<'_> {
    fn face(&self, name: &str) -> Result<Face, String> {
        self.names.in_csa(name).ok_or_else(|| format!("`{name}` is no piece of this variant"))
    }

    /// The square that two digits name, the file first.
    fn square(&self, digits: &str) -> Option<Square> {
        match *digits.as_bytes() {
            [file @ b'1'..=b'9', rank @ b'1'..=b'9'] => {
                self.rules.square_at(file - b'0', rank - b'0')
            }
            _ => None,
        }
    }

    fn set_up(&mut self, statement: &str) -> Result<(), String> {
        let Some(rest) = statement.strip_prefix('P').filter(|rest| rest.is_ascii()) else {
            let is_move = statement.starts_with(['+', '-', '%']);
            let expected = "expected a position, a tag or a comment of CSA";
            return Err(if is_move { NO_TURN } else { expected }.to_owned());
        };
        let rest = rest.replace(' ', "");
        let is_first = self.setup.is_none();
        let mut setup = self.setup.take().unwrap_or_else(Setup::new);
        if let Some((side, pieces)) = strip_sign(&rest) {
            self.place(&mut setup, side, pieces)?;
        } else if let Some(removed) = rest.strip_prefix('I').filter(|_| is_first) {
            setup = self.start_without(removed)?;
        } else if let Some(cells) = rest.strip_prefix(char::from(b'1' + setup.ranks))
            && (is_first || setup.ranks > 0)
        {
            self.add_rank(&mut setup, cells)?;
        } else {
            return Err("expected `PI` or the ranks from `P1` in order, then `P+` or `P-`".into());
        }
        self.setup = Some(setup);
        Ok(())
    }

    /// Reads cells such as `*-GI-OU`.
    fn add_rank(&self, setup: &mut Setup, mut rest: &str) -> Result<(), String> {
        let mut cells = Vec::new();
        while !rest.is_empty() {
            if let Some(after) = rest.strip_prefix('*') {
                cells.push(None);
                rest = after;
                continue;
            }
            let cell =
                strip_sign(rest).and_then(|(side, rest)| Some((side, rest.split_at_checked(2)?)));
            let (side, (name, after)) = cell.ok_or("a square is `*`, or a piece such as `+FU`")?;
            cells.push(Some(self.face(name)?.owned_by(side)));
            rest = after;
        }
        setup.add_rank(self.rules, &cells)
    }

    /// The variant's start, less pieces such as `11OU`.
    fn start_without(&self, removed: &str) -> Result<Setup, String> {
        let mut position = self.rules.start;
        for (square, name) in placements(removed)? {
            let taken = self.square(square).and_then(|square| position.take(square));
            if taken.map(Face::of) != Some(self.face(name)?) {
                return Err(format!("the start has no `{name}` on {square}"));
            }
        }
        Ok(Setup { position, ranks: self.rules.shape.ranks })
    }

    /// Adds pieces such as `23GI`. The square `00` is the hand, and `00AL` gives it all that are left.
    fn place(&self, setup: &mut Setup, side: Side, pieces: &str) -> Result<(), String> {
        setup.require_whole_board(self.rules).map_err(|fault| fault.message)?;
        for (square, name) in placements(pieces)? {
            match (square, name) {
                ("00", "AL") => {
                    for kind in self.rules.capturable_kinds() {
                        let all = usize::from(self.rules.kind(kind).count);
                        let left = all.saturating_sub(setup.position.count(kind));
                        setup.give(side, Face { kind, promoted: false }, left)?;
                    }
                }
                ("00", _) => setup.give(side, self.face(name)?, 1)?,
                _ => {
                    let empty = self.square(square).filter(|&at| setup.position.at(at).is_none());
                    let empty = empty.ok_or_else(|| format!("{square} is no empty square"))?;
                    setup.position.put(empty, self.face(name)?.owned_by(side));
                }
            }
        }
        Ok(())
    }

    fn start(&self, turn: Side, kings: Kings) -> Result<Position, InputError> {
        let Some(setup) = &self.setup else {
            return Err(InputError::new("CSA needs a position: `PI` for the start, or its ranks"));
        };
        setup.require_whole_board(self.rules)?;
        let mut start = setup.position;
        start.turn = turn;
        start.checked(self.rules, kings)
    }

    fn play(&self, replay: &mut Replay, statement: &str, line: Line<'_>) -> Result<(), InputError> {
        let position = *replay.record.end();
        if let Some(word) = statement.strip_prefix('%') {
            replay.end_with(ending(word, position.turn).map_err(|reason| line.fault(reason))?);
            return Ok(());
        }
        let is_move = |(_, rest): &(Side, &str)| rest.len() == 6 && rest.is_ascii();
        let Some((side, rest)) = strip_sign(statement).filter(is_move) else {
            return Err(
                line.fault("expected a move such as `+2322GI`, or an ending such as `%TORYO`")
            );
        };
        replay.require_open(line)?;
        let face = self.face(&rest[4..]).map_err(|reason| line.fault(reason))?;
        let played = self.move_of(&position, &rest[..2], &rest[2..4], face);
        replay.play(self.rules, played.filter(|_| side == position.turn), statement, line);
        Ok(())
    }

    /// The move after which the piece shows `face`.
    fn move_of(&self, position: &Position, from: &str, to: &str, face: Face) -> Option<Move> {
        let to = self.square(to)?;
        if from == "00" {
            return Some(Move::dropping(face.owned_by(position.turn), to));
        }
        let from = self.square(from)?;
        let piece = position.at(from).filter(|piece| piece.kind == face.kind)?;
        position.step(from, to, piece.promoted != face.promoted)
    }
}

/// Takes text such as `11OU00FU` apart, into squares and names.
fn placements(mut text: &str) -> Result<Vec<(&str, &str)>, String> {
    let mut found = Vec::new();
    while !text.is_empty() {
        let (placement, rest) =
            text.split_at_checked(4).ok_or("expected squares with pieces, as in `23GI00FU`")?;
        found.push(placement.split_at(2));
        text = rest;
    }
    Ok(found)
}

/// KIF's word for the ending that CSA calls `word`, when it is the turn of `mover`.
fn ending(word: &str, mover: Side) -> Result<&'static str, String> {
    if let Some((fouler, "ILLEGAL_ACTION")) = strip_sign(word) {
        return Ok(if fouler == mover { LOSES_BY_FOUL } else { WINS_BY_FOUL });
    }
    let word = match word {
        // KIF has no word for these, and an interruption claims nothing.
        "HIKIWAKE" | "MAX_MOVES" | "ERROR" => "CHUDAN",
        _ => word,
    };
    let found = ENDINGS.iter().find(|&&(_, csa)| csa == word && !csa.is_empty());
    found.map(|&(kif, _)| kif).ok_or_else(|| format!("`%{word:.40}` is no ending of CSA"))
}
