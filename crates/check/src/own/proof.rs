//! Bounds on the score of one position, each with the strategy of the player whom it favours.
//!
//! A strategy is played against every reply. Each ending must give its player the bound. Endless play scores 0,
//! so for a bound above that, no line may come back to a position.

use hashbrown::HashMap;
use hissho_files::DocumentStream;
use hissho_job::Job;

use super::{Rules, moves_again, moves_or_score};
use crate::refusal::{Checked, Refusal, malformed, require};
use crate::statement::Statement;

/// In a map as it grows, and on the stack.
const BYTES_IN_POSITION: u64 = 160;

/// A position, and whether the strategy's player is to move in it.
type Node = (u128, bool);

enum Step {
    Enter(Node),
    Leave(Node),
}

struct Strategy<'a> {
    rules: &'a dyn Rules,
    moves: &'a HashMap<u128, u128>,
    /// What its player must score.
    bound: i64,
}

impl Strategy<'_> {
    fn check(&self, start: Node, job: &Job) -> Result<(), Refusal> {
        let show = |position| self.rules.show(position);
        let memory = job.empty_reservation();
        let mut is_finished: HashMap<Node, bool> = HashMap::new();
        let mut steps = vec![Step::Enter(start)];
        let mut moves = Vec::new();
        while let Some(step) = steps.pop() {
            let node @ (position, is_own_turn) = match step {
                Step::Enter(node) => node,
                Step::Leave(node) => {
                    is_finished.insert(node, true);
                    continue;
                }
            };
            if let Some(&finished) = is_finished.get(&node) {
                require!(
                    finished || self.bound <= 0,
                    "play can come back to {} for ever",
                    show(position)
                );
                continue;
            }
            memory.resize(BYTES_IN_POSITION * (is_finished.len() + steps.len()) as u64)?;
            job.advance(1)?;
            is_finished.insert(node, false);
            steps.push(Step::Leave(node));
            if let Some(score) = moves_or_score(self.rules, position, &mut moves) {
                let own_score = if is_own_turn { score } else { -score };
                require!(own_score >= self.bound, "the game can end in {}", show(position));
            } else if is_own_turn {
                let chosen = self.moves.get(&position);
                moves.retain(|next| Some(next) == chosen);
                require!(!moves.is_empty(), "it has no legal move for {}", show(position));
            }
            let mover = self.rules.player(position);
            for &next in &moves {
                steps
                    .push(Step::Enter((next, is_own_turn == moves_again(self.rules, mover, next))));
            }
        }
        Ok(())
    }
}

/// Checks a proof, whose text is in UTF-8, against `rules`.
pub fn check(
    source: &mut (dyn std::io::Read + Send),
    rules: &dyn Rules,
    job: &Job,
) -> Result<Checked, Refusal> {
    let mut file = DocumentStream::open(source)?;
    match (file.title.kind.as_str(), file.title.version) {
        ("own-proof", 1) => {}
        (kind @ "own-proof", version) => return Err(Refusal::unknown_format(kind, version)),
        (kind, _) => {
            return Err(Refusal::Unknown(format!("a `{kind}` is checked without a file of rules")));
        }
    }
    let number = |word: &str| u128::from_str_radix(word, 16).ok();
    let stated_game = file.fields.text("game")?.to_owned();
    let position = number(file.fields.text("position")?);
    let at_least: Option<i32> = file.fields.optional("at-least")?;
    let at_most: Option<i32> = file.fields.optional("at-most")?;

    let memory = job.empty_reservation();
    let mut first = HashMap::new();
    let mut second = HashMap::new();
    while let Some(row) = file.next_row()? {
        let words: Vec<&str> = row.text.split_whitespace().collect();
        let (moves, from, to) = match words[..] {
            [side, from, to] if side.eq_ignore_ascii_case("first") => (&mut first, from, to),
            [side, from, to] if side.eq_ignore_ascii_case("second") => (&mut second, from, to),
            _ => return Err(malformed(row.line)),
        };
        let (from, to) = number(from).zip(number(to)).ok_or_else(|| malformed(row.line))?;
        memory.grow(BYTES_IN_POSITION)?;
        moves.insert(from, to);
        job.check()?;
    }
    let game = rules.name();
    // The checksum lets letter case and spacing change.
    let plain = |name: &str| name.to_lowercase().split_whitespace().collect::<String>();
    require!(
        plain(&stated_game) == plain(&game.escape_default().to_string()),
        "it was made for the game {stated_game:?}, and these rules are {game:?}"
    );
    let position = position
        .filter(|&number| rules.fits(number))
        .ok_or_else(|| Refusal::Wrong("its position is malformed".to_owned()))?;
    let result = match (at_least, at_most) {
        (Some(0), Some(0)) => "draws".to_owned(),
        (Some(least), Some(most)) if least == most => format!("scores exactly {least}"),
        (Some(least @ 1..), _) => format!("wins, with a score of at least {least}"),
        (_, Some(most @ ..0)) => format!("loses, with a score of at most {most}"),
        _ => return Err(Refusal::Wrong("its bounds do not say who wins".to_owned())),
    };

    job.stage("playing the strategies", None);
    let mut checked = Err(Refusal::Unreadable("the rules did not run".to_owned()));
    let check_both = || {
        if let Some(least) = at_least {
            Strategy { rules, moves: &first, bound: least.into() }.check((position, true), job)?;
        }
        if let Some(most) = at_most {
            Strategy { rules, moves: &second, bound: -i64::from(most) }
                .check((position, false), job)?;
        }
        Ok(())
    };
    rules.in_batch(&mut || checked = check_both());
    checked?;
    let place =
        if position == rules.start() { "the start".to_owned() } else { rules.show(position) };
    let claim = format!("{game}: from {place}, the player to move {result}");
    let statement =
        Statement::OwnPosition { game, position: position.to_string(), at_least, at_most };
    Ok(Checked { claim, statement, trusted: Vec::new(), complete: true })
}
