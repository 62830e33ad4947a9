//! A table that plays in the Universal Shogi Interface.

use std::sync::Arc;
use std::time::Duration;

use hissho_job::Stop;
use hissho_retrograde::Outcome;
use hissho_shogi::{Goal, Rules, Search};

use super::position::Position;
use super::table::{Probe, RankedMove, Table};
use crate::error::{Error, Result};
use crate::job::Job;

/// Longer than any game that a program sends.
const LONGEST_COMMAND: usize = 1 << 20;
/// More than any position has moves.
const MOST_LINES: usize = 1000;

/// The engine's side of USI, the protocol between shogi programs and engines. It plays the first of a
/// [`Probe`]'s ranked moves.
///
/// ```
/// use hissho::{Job, shogi};
///
/// let job = Job::default();
/// let file = tempfile::NamedTempFile::new()?;
/// let variant = shogi::Variant::parse("start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0")?;
/// shogi::solve(&variant, &job)?.save(&file, &job)?;
///
/// let mut engine = shogi::UsiEngine::new(shogi::Table::open(&file, &job)?);
/// assert!(engine.respond("position startpos moves 2c2b", &job)?.is_empty());
/// let replies = engine.respond("go byoyomi 1000", &job)?;
/// assert!(replies[0].contains("score mate 3") && replies[1].starts_with("bestmove"));
/// # Ok::<(), hissho::Error>(())
/// ```
pub struct UsiEngine {
    table: Arc<Table>,
    /// What the last `position` command gave, or why it was refused.
    position: Result<Position>,
    /// The `bestmove` of a `go ponder` or `go infinite`, which may not be sent until it is asked for.
    withheld: Option<String>,
    /// How many moves to report: USI's MultiPV.
    lines: usize,
    resigns_when_lost: bool,
    uses_lishogi_letters: bool,
}

impl UsiEngine {
    /// An engine that is at the variant's start.
    pub fn new(table: impl Into<Arc<Table>>) -> Self {
        let table = table.into();
        Self {
            position: Ok(table.variant().start()),
            table,
            withheld: None,
            lines: 1,
            resigns_when_lost: false,
            uses_lishogi_letters: false,
        }
    }

    /// The lines that answer one command. A bad command is answered with an `info string`, as the
    /// protocol has no errors; it fails only if the table does. Cancelling `job` stops a `go mate`.
    pub fn respond(&mut self, command: &str, job: &Job) -> Result<Vec<String>> {
        let command = command.trim_start_matches('\u{feff}');
        let mut words = command.split_whitespace();
        let name = words.next().unwrap_or_default();
        if command.len() > LONGEST_COMMAND {
            self.position = Err(Error::input("a command is limited to 1 MiB"));
            return Ok(self.refusal());
        }
        let words = Vec::from_iter(words);
        Ok(match name {
            "usi" => self.greeting(),
            "isready" => vec!["readyok".to_owned()],
            "setoption" => self.set_option(&words),
            "position" => self.set_position(command),
            "go" if words.contains(&"mate") => self.find_mate(&words, job)?,
            "go" => self.go(&words)?,
            "stop" | "ponderhit" | "gameover" => Vec::from_iter(self.withheld.take()),
            "" | "usinewgame" | "debug" | "quit" => Vec::new(),
            _ => vec![format!("info string unknown command `{name:.40}`")],
        })
    }

    fn rules(&self) -> &Rules {
        self.table.variant().rules()
    }

    fn greeting(&self) -> Vec<String> {
        vec![
            format!("id name Hissho {}", env!("CARGO_PKG_VERSION")),
            "id author the Hissho project".to_owned(),
            format!("option name MultiPV type spin default 1 min 1 max {MOST_LINES}"),
            "option name ResignWhenLost type check default false".to_owned(),
            "option name LishogiLetters type check default false".to_owned(),
            "usiok".to_owned(),
        ]
    }

    fn set_option(&mut self, words: &[&str]) -> Vec<String> {
        let ["name", name, "value", value] = *words else { return Vec::new() };
        let as_check = value.to_lowercase().parse::<bool>().ok();
        let as_count = value.parse().ok().filter(|count| (1..=MOST_LINES).contains(count));
        match (name.to_lowercase().as_str(), as_check, as_count) {
            ("multipv" | "usi_multipv", _, Some(count)) => self.lines = count,
            ("resignwhenlost", Some(is_on), _) => self.resigns_when_lost = is_on,
            ("lishogiletters", Some(is_on), _) => self.uses_lishogi_letters = is_on,
            ("multipv" | "usi_multipv" | "resignwhenlost" | "lishogiletters", ..) => {
                return vec![format!("info string `{value:.40}` is no value of {name}")];
            }
            // Programs send options such as `USI_Hash` to every engine.
            _ => {}
        }
        Vec::new()
    }

    fn set_position(&mut self, command: &str) -> Vec<String> {
        // The attacker may lack a king, for `go mate`.
        let parsed = hissho_shogi::Position::parse_mating_problem(self.rules(), command);
        let variant = self.table.variant().clone();
        self.position = parsed.map(|inner| Position { variant, inner }).map_err(Error::from);
        if self.position.is_ok() && self.rules().is_in_lishogi_letters(command) {
            self.uses_lishogi_letters = true;
        }
        self.refusal()
    }

    /// Why there is no position, if there is none.
    fn refusal(&self) -> Vec<String> {
        Vec::from_iter(self.position.as_ref().err().map(info_string))
    }

    /// The position, if a table can have it.
    fn stored_position(&self) -> Result<&Position> {
        let position = self.position.as_ref().map_err(Error::clone)?;
        if position.inner.is_mating_problem() {
            return Err(Error::input("a player has no king, so only `go mate` can be answered"));
        }
        position.inner.require_all_pieces(self.rules())?;
        Ok(position)
    }

    fn go(&mut self, words: &[&str]) -> Result<Vec<String>> {
        let mut replies = Vec::from_iter(self.withheld.take());
        let best = match self.stored_position() {
            Ok(position) => self.choose(&self.table.look_up(position)?, words, &mut replies)?,
            Err(fault) => {
                replies.push(info_string(&fault));
                "resign".to_owned()
            }
        };
        let best = format!("bestmove {best}");
        if words.contains(&"infinite") || words.contains(&"ponder") {
            self.withheld = Some(best);
        } else {
            replies.push(best);
        }
        Ok(replies)
    }

    /// Adds a line to `infos` for each of the best moves, and gives what follows `bestmove`.
    fn choose(&self, probe: &Probe, words: &[&str], infos: &mut Vec<String>) -> Result<String> {
        let mut choice = None;
        for (place, ranked) in (1..=self.lines).zip(candidates(probe, words)) {
            let line = self.line_from(probe, ranked, words.contains(&"infinite"))?;
            let score = score_of(ranked.outcome);
            let depth = ranked.outcome.plies().unwrap_or(1);
            infos.push(format!(
                "info depth {depth} multipv {place} score {score} pv {}",
                line.join(" ")
            ));
            choice.get_or_insert(line);
        }
        let is_lost = matches!(probe.outcome, Outcome::Loss(_));
        Ok(match choice.as_deref() {
            _ if is_lost && self.resigns_when_lost => "resign".to_owned(),
            Some([played, reply, ..]) => format!("{played} ponder {reply}"),
            Some([played]) => played.clone(),
            // The game is over. If it is won, the king has stood on the far rank for a move.
            _ => if is_lost { "resign" } else { "win" }.to_owned(),
        })
    }

    /// A move and the best reply to it. The whole line reads many more blocks, so it is for analysis.
    fn line_from(&self, probe: &Probe, first: &RankedMove, is_whole: bool) -> Result<Vec<String>> {
        let length = first.outcome.plies().filter(|_| is_whole).unwrap_or(2);
        let mut line = vec![self.spelled(&first.usi)];
        let mut played = probe.position().parse_move(&first.usi)?;
        for _ in 1..length {
            let next = self.table.look_up(played.after())?;
            let Some(best) = next.moves.first() else { break };
            line.push(self.spelled(&best.usi));
            played = next.position().parse_move(&best.usi)?;
        }
        Ok(line)
    }

    fn spelled(&self, usi: &str) -> String {
        if self.uses_lishogi_letters {
            self.rules().in_lishogi_letters(usi)
        } else {
            usi.to_owned()
        }
    }

    /// `go mate` asks for a mate by checks alone, which a table does not tell from other wins.
    fn find_mate(&mut self, words: &[&str], job: &Job) -> Result<Vec<String>> {
        let mut replies = Vec::from_iter(self.withheld.take());
        replies.extend(self.refusal());
        let milliseconds = words.last().and_then(|word| word.parse().ok());
        let job = job.engine.slice(milliseconds.map_or(Duration::MAX, Duration::from_millis));
        let is_hopeless = match self.stored_position() {
            Ok(position) => !matches!(self.table.look_up(position)?.outcome, Outcome::Win(1..)),
            Err(_) => false,
        };
        let verdict = match &self.position {
            // USI has no word for a question that is refused, and this one claims nothing.
            Err(_) => "timeout".to_owned(),
            Ok(_) if is_hopeless => "nomate".to_owned(),
            Ok(position) => self.search_mate(position, &job).unwrap_or_else(|stop| {
                replies.push(info_string(&stop.into()));
                "timeout".to_owned()
            }),
        };
        replies.push(format!("checkmate {verdict}"));
        Ok(replies)
    }

    fn search_mate(
        &self,
        position: &Position,
        job: &hissho_job::Job,
    ) -> std::result::Result<String, Stop> {
        let rules = self.rules();
        let search = Search::new(rules, &position.inner, Goal::WinByChecks, None, job)?;
        let Some(mate) = search.decide()?.filter(|found| found.is_win && !found.line.is_empty())
        else {
            return Ok("nomate".to_owned());
        };
        Ok(Vec::from_iter(mate.line.iter().map(|played| self.spelled(&played.usi(rules))))
            .join(" "))
    }
}

/// The ranked moves, or those of them that follow `searchmoves`.
fn candidates<'a>(probe: &'a Probe, words: &[&str]) -> Vec<&'a RankedMove> {
    let mut allowed = Vec::new();
    for word in words.iter().skip_while(|&&word| word != "searchmoves").take(MOST_LINES) {
        allowed.extend(probe.position().parse_move(word).map(|played| played.to_string()));
    }
    probe
        .moves
        .iter()
        .filter(|ranked| allowed.is_empty() || allowed.contains(&ranked.usi))
        .collect()
}

/// USI counts a mate in plies, and has a bare sign for one whose distance is not known.
fn score_of(outcome: Outcome) -> String {
    match (outcome, outcome.plies()) {
        (Outcome::Win(_), Some(plies)) => format!("mate {plies}"),
        (Outcome::Loss(_), Some(plies)) => format!("mate -{plies}"),
        (Outcome::Win(_), None) => "mate +".to_owned(),
        (Outcome::Loss(_), None) => "mate -".to_owned(),
        (Outcome::Draw, _) => "cp 0".to_owned(),
    }
}

fn info_string(fault: &Error) -> String {
    format!("info string {:.300}", fault.to_string().replace(['\r', '\n'], " "))
}
