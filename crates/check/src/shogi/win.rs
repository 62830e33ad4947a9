//! The proof that one side wins one position.
//!
//! Each row is a position and a winning move. Every reply to that move must lead to the position of
//! an earlier row, or to one that the rules say is won. So by induction each row is a win, and no
//! line of play can come back to a position. The checker works out the plies of each row itself.

use hashbrown::HashMap;
use hissho_files::{DocumentStream, Row};
use hissho_job::Job;
use hissho_text::counted;

use super::moves::Moves;
use super::notation::{AnyPosition, Written};
use super::piece::Player;
use super::rules::Rules;
use super::value::Value;
use crate::refusal::{Checked, Refusal, malformed, require};
use crate::statement::Statement;

/// What the table and the allocator take for a row, beside its key.
const BYTES_FOR_A_ROW: usize = 112;

/// The rows so far.
struct Wins<'a> {
    rules: &'a Rules,
    checks_only: bool,
    /// By the key of a position: the plies within which the player to move wins.
    plies: HashMap<Box<[u8]>, u32>,
}

pub(crate) fn check(proof: &mut DocumentStream<'_>, job: &Job) -> Result<Checked, Refusal> {
    let stated_rules = String::from_iter(proof.fields.all("rules").map(|line| format!("{line}\n")));
    let rules = &Rules::parse_any(&stated_rules)?;
    let sfen = Vec::from_iter(proof.fields.text("position")?.split_whitespace()).join(" ");
    let result: String = proof.fields.required("result")?;
    let plies_at_most: u32 = proof.fields.required("plies-at-most")?;
    let checks_only: bool = proof.fields.required("checks-only")?;
    let root = read_root(rules, &sfen, checks_only)?;

    let mut wins = Wins { rules, checks_only, plies: HashMap::new() };
    let memory = job.empty_reservation();
    while let Some(row) = proof.next_row()? {
        let (position, plies) = wins.check_row(row)?;
        let key = key(&position, rules);
        if let Some(known) = wins.plies.get_mut(&key) {
            *known = plies.min(*known);
        } else {
            memory.grow((key.len() + BYTES_FOR_A_ROW) as u64)?;
            wins.plies.insert(key, plies);
        }
        job.advance(1)?;
    }

    let (plies, verb) = match result.as_str() {
        "win" => (wins.plies_to_win(&root), "wins"),
        "loss" => (wins.plies_to_lose(&root), "loses"),
        _ => return Err(Refusal::Wrong(format!("`{result}` is not a valid `result`"))),
    };
    let plies =
        plies.map_err(|fault| Refusal::Wrong(format!("its claim does not follow: {fault}")))?;
    require!(plies <= plies_at_most, "it states {plies_at_most} plies, but its rows take {plies}");

    let claim = format!(
        "the player to move {verb} {sfen} in at most {}{}, in the variant that starts from {}",
        counted(plies_at_most, "ply", "plies"),
        if checks_only { " by checks alone" } else { "" },
        rules.start
    );
    let statement =
        Statement::ShogiWin { sfen, result, plies_at_most, checks_only, rules: stated_rules };
    Ok(Checked { claim, statement, trusted: Vec::new(), complete: true })
}

/// Only in a mating problem may one side have no king.
fn read_root(rules: &Rules, sfen: &str, checks_only: bool) -> Result<AnyPosition, Refusal> {
    let written = match Vec::from_iter(sfen.split(' '))[..] {
        [board, turn, hands, "1"] => Written::parse(rules, [board, turn, hands]),
        _ => None,
    };
    let Some(Written { position, .. }) = written else {
        return Err(Refusal::Wrong("its position is not a legal one".into()));
    };
    let kings = [Player::Mover, Player::Opponent].map(|player| position.king_square(player));
    let least_kings = if checks_only { 1 } else { 2 };
    require!(kings.iter().flatten().count() >= least_kings, "its position lacks a king");
    Ok(position)
}

impl Wins<'_> {
    /// The row's position, and the plies within which its move wins.
    fn check_row(&self, Row { line, text }: Row<'_>) -> Result<(AnyPosition, u32), Refusal> {
        let rules = self.rules;
        let [board, turn, hands, usi] = Vec::from_iter(text.split_whitespace())[..] else {
            return Err(malformed(line));
        };
        let wrong = |fault: &str| Refusal::Wrong(format!("line {line}: {fault}"));
        let written = Written::parse(rules, [board, turn, hands])
            .ok_or_else(|| wrong("that is no legal position"))?;
        if written.position.ending_value(rules).is_some() {
            return Err(wrong("the rules already decide that position"));
        }
        let after = written.after(rules, usi).ok_or_else(|| wrong("that is no legal move"))?;
        if self.checks_only && !after.is_in_check(rules, Player::Mover) {
            return Err(wrong("the move gives no check"));
        }
        let plies = self.plies_to_lose(&after).map_err(|fault| wrong(&fault))?;
        Ok((written.position, plies.saturating_add(1)))
    }

    fn plies_to_win(&self, position: &AnyPosition) -> Result<u32, String> {
        let plies = match position.ending_value(self.rules) {
            Some(Value::Win(plies)) => Some(plies),
            Some(Value::Loss(_) | Value::Draw | Value::Endless(_)) => None,
            None => self.plies.get(&key(position, self.rules)).copied(),
        };
        plies.ok_or_else(|| format!("no earlier row wins {}", position.sfen(self.rules)))
    }

    /// Every move must lead to a win for the opponent. A player who has no move has lost.
    fn plies_to_lose(&self, position: &AnyPosition) -> Result<u32, String> {
        match position.ending_value(self.rules) {
            Some(Value::Loss(plies)) => return Ok(plies),
            Some(_) => return Err(format!("the loser wins {}", position.sfen(self.rules))),
            None => {}
        }
        let mut successors = Vec::new();
        Moves::of(position, self.rules).play(position, self.rules, &mut successors);
        let mut longest = 0;
        for next in &successors {
            longest = longest.max(self.plies_to_win(next)?.saturating_add(1));
        }
        Ok(longest)
    }
}

/// A byte for each square and for each kind in each hand, as the player to move sees them.
fn key(position: &AnyPosition, rules: &Rules) -> Box<[u8]> {
    let kinds = rules.kinds.len();
    let mut bytes = Vec::with_capacity(rules.squares + 2 * kinds);
    bytes.resize(rules.squares, 0);
    for piece in position.pieces() {
        let face = 2 * piece.kind + u8::from(piece.promoted);
        bytes[usize::from(piece.square)] = 1 + 2 * face + u8::from(piece.owner == Player::Mover);
    }
    bytes.extend(&position.movers_hand[..kinds]);
    bytes.extend(&position.opponents_hand[..kinds]);
    bytes.into()
}
