//! A table as a USI engine: the protocol, and whole games against Fairy-Stockfish.

use std::collections::{HashSet, VecDeque};
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use hissho::Job;
use hissho::shogi::{Outcome, Position, Table, UsiEngine};
use usi::{
    BestMoveParams, EngineCommand, EngineCommandReader, GameOverKind, GuiCommand, GuiCommandWriter,
    ThinkParams,
};

use crate::shogi_records::solved;

const SMALL: &str = "start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0";
const LIONS: &str = "start = '1l1/3/1C1/1L1 b - 1'\npromotion_ranks = 1\nmust_promote = true\nwin = 'capture'\n\
    try_rule = true\nstuck_pieces = true\n[pieces.L]\nname = 'lion'\nroyal = true\n\
    [pieces.C]\nname = 'chick'\nsteps = [[0, 1]]\npromoted.steps = [[0, -1]]";

/// Each command, and what each line of its answer contains.
fn converse(rules: &str, exchanges: &[(&str, &[&str])]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut engine = UsiEngine::new(solved(rules, file.path()));
    for &(command, expected) in exchanges {
        let replies = engine.respond(command, &crate::job_on(1)).unwrap();
        let is_as_expected = replies.len() == expected.len()
            && replies.iter().zip(expected).all(|(reply, part)| reply.contains(part));
        assert!(is_as_expected, "{command:.80}: {replies:?}");
    }
}

#[test]
fn each_go_gets_one_answer_at_the_right_time() {
    converse(
        SMALL,
        &[
            ("setoption name USI_Hash value 256", &[]),
            ("isready\r\n", &["readyok"]),
            ("go btime 0 wtime 0 byoyomi 100", &["score mate -4 pv 2c2b", "bestmove 2c2b ponder"]),
            ("stop", &[]),
            ("go searchmoves 2c1b depth 3", &["pv 2c1b", "bestmove 2c1b"]),
            ("position startpos moves 2c2b", &[]),
            ("go ponder", &["score mate 3"]),
            ("isready", &["readyok"]),
            ("ponderhit", &["bestmove"]),
            ("go infinite", &["score mate 3"]),
            ("gameover draw", &["bestmove"]),
            ("setoption name MultiPV value 2", &[]),
            ("go", &["multipv 1", "multipv 2", "bestmove"]),
            ("setoption name MultiPV value 0", &["no value"]),
            ("setoption name ResignWhenLost value true", &[]),
            ("position startpos", &[]),
            ("go", &["mate -4", "mate -", "bestmove resign"]),
            ("go mate infinite", &["checkmate nomate"]),
            // A refused position must not leave the one before it in place.
            ("position startpos moves 2c2b 9a9b", &["`9a9b` is not a legal move"]),
            ("go", &["not a legal move", "bestmove resign"]),
            (&format!("position {}", "1".repeat(1 << 20)), &["1 MiB"]),
            ("position sfen 1sk/3/K2 b - 1", &[]),
            ("go", &["the variant has 2", "bestmove resign"]),
            ("xyzzy", &["unknown command"]),
        ],
    );
    converse(
        "start = 'k2/3/1G1/2K b G'\npromotion_ranks = 0",
        &[
            ("position sfen 1k1/3/1G1/3 b G 1", &[]),
            ("go mate 60000", &["checkmate G*2b"]),
            ("go", &["no king", "bestmove resign"]),
            ("position sfen 1k1/3/1G1/2K b G 1 moves G*2b", &[]),
            ("go", &["bestmove resign"]),
        ],
    );
}

#[test]
fn drops_are_written_in_the_letters_that_the_program_uses() {
    converse(
        LIONS,
        &[
            ("position sfen 1l1/3/3/1L1 b C 1", &[]),
            ("go searchmoves C*2b", &["pv C*2b", "bestmove C*2b"]),
            ("position sfen 1k1/3/3/1K1 b P 1", &[]),
            ("go searchmoves P*2b", &["pv P*2b", "bestmove P*2b"]),
            ("position sfen Kk1/3/3/3 w P 1 moves 2a1a", &[]),
            ("go", &["bestmove win"]),
        ],
    );
}

#[test]
fn a_win_by_the_rule_on_perpetual_check_is_played_out() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let rules = "start = '2ks/4/4/SK2 b - 1'\npromotion_ranks = 1\nperpetual_check = 'loses'";
    let table = Arc::new(solved(rules, file.path()));
    let variant = table.variant();
    let mut pending = VecDeque::from([variant.start()]);
    let mut seen = HashSet::new();
    let mut games = 0;
    while games < 20 {
        let start = pending.pop_front().unwrap();
        let after = start.moves().into_iter().map(|played| played.after().clone());
        pending.extend(after.filter(|next| seen.insert(next.to_string())));
        if table.look_up(&start).unwrap().outcome != Outcome::Win(Outcome::ENDLESS) {
            continue;
        }
        // The engine plays both sides, so the loser puts off mate.
        let mut engine = UsiEngine::new(Arc::clone(&table));
        let mut game = vec![start.clone()];
        while variant.perpetual_checker(&game).is_none() {
            assert!(game.len() < 200, "{start}");
            let now = &game[game.len() - 1];
            engine.respond(&format!("position sfen {now}"), &Job::default()).unwrap();
            let replies = engine.respond("go", &Job::default()).unwrap();
            let score = if now.turn() == start.turn() { "mate + pv" } else { "mate - pv" };
            assert!(replies[0].contains(score), "{now}: {replies:?}");
            let played = now.parse_move(replies[1].split(' ').nth(1).unwrap()).unwrap();
            game.push(played.after().clone());
        }
        assert_eq!(variant.perpetual_checker(&game), Some(!start.turn()), "{start}");
        games += 1;
    }
}

/// Another process, driven by the crate `usi`.
struct Player {
    process: Child,
    commands: GuiCommandWriter<ChildStdin>,
    replies: EngineCommandReader<BufReader<ChildStdout>>,
}

impl Player {
    fn start(command: &mut Command, options: &[(&str, &str)]) -> Self {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let commands = GuiCommandWriter::new(process.stdin.take().unwrap());
        let replies = EngineCommandReader::new(BufReader::new(process.stdout.take().unwrap()));
        let mut player = Self { process, commands, replies };
        player.send(GuiCommand::Usi);
        // Fairy-Stockfish has options with spaces in their names, which USI does not allow.
        while player.replies.next_command().map_or(true, |reply| {
            assert!(!reply.raw_str().is_empty(), "the engine has ended");
            *reply.response() != Some(EngineCommand::UsiOk)
        }) {}
        for &(name, value) in options {
            player.send(GuiCommand::SetOption(name.to_owned(), Some(value.to_owned())));
        }
        player.send(GuiCommand::IsReady);
        while player.reply() != EngineCommand::ReadyOk {}
        player
    }

    fn send(&mut self, command: GuiCommand) {
        self.commands.send(&command).unwrap();
    }

    fn reply(&mut self) -> EngineCommand {
        self.replies.next_command().unwrap().response().clone().expect("the engine has ended")
    }

    /// Asks for a move. Every line of a `strict` engine must be sound USI.
    fn choose(&mut self, game: &str, is_strict: bool) -> BestMoveParams {
        self.send(GuiCommand::Position(game.to_owned()));
        self.send(GuiCommand::Go(ThinkParams::new().byoyomi(Duration::from_millis(10))));
        loop {
            match self.replies.next_command().map(|reply| reply.response().clone()) {
                Ok(Some(EngineCommand::BestMove(choice))) => return choice,
                Ok(reply) => assert!(reply.is_some(), "the engine has ended"),
                Err(error) => assert!(!is_strict, "{error}"),
            }
        }
    }

    fn quit(mut self) {
        self.send(GuiCommand::Quit);
        assert!(self.process.wait().unwrap().success());
    }
}

/// Plays one game, in which the table has the first move or the second. It gives whether the table won,
/// or `None` if the game went on too long, and checks that no move of the table gave anything away.
fn play(
    table: &Table,
    start: &Position,
    is_first: bool,
    ours: &mut Player,
    theirs: &mut Player,
) -> Option<bool> {
    let promised = table.look_up(start).unwrap().outcome.plies();
    let mut game = format!("{start} moves");
    let mut position = start.clone();
    for ply in 0..=promised.unwrap_or(24) {
        let is_ours = (ply % 2 == 0) == is_first;
        let probe = table.look_up(&position).unwrap();
        let choice = if is_ours { ours.choose(&game, true) } else { theirs.choose(&game, false) };
        if probe.moves.is_empty() {
            assert!(!is_ours || choice == BestMoveParams::Resign, "{game}");
            return Some(!is_ours);
        }
        let BestMoveParams::MakeMove(usi, _) = choice else { panic!("{game}: {choice:?}") };
        let played = position.parse_move(&usi).unwrap_or_else(|error| panic!("{game}: {error}"));
        let ranked = probe.moves.iter().find(|ranked| ranked.usi == usi).unwrap();
        assert!(!is_ours || ranked.outcome == probe.outcome, "{game} {usi}");
        position = played.after().clone();
        game = format!("{game} {usi}");
    }
    None
}

#[test]
#[ignore = "needs the program that FAIRY_STOCKFISH names; scripts/test provides it"]
fn it_never_does_worse_against_fairy_stockfish_than_the_table_says() {
    let folder = tempfile::tempdir().unwrap();
    let section = "[small:gorogoro]\nmaxRank = 4\nmaxFile = c\npromotionRank = 4\n\
                   perpetualCheckIllegal = false\nstartFen = gsk/3/3/KSG[-] w 0 1\n";
    let settings = folder.path().join("variants.ini");
    std::fs::write(&settings, section).unwrap();
    let path = folder.path().join("table");
    let table = solved(section, &path);
    let mut ours = Player::start(
        Command::new(env!("CARGO_BIN_EXE_hissho")).args(["shogi", "usi"]).arg(&path),
        &[],
    );
    let mut theirs = Player::start(
        &mut Command::new(std::env::var("FAIRY_STOCKFISH").unwrap()),
        &[("VariantPath", settings.to_str().unwrap()), ("UCI_Variant", "small")],
    );
    let mut starts = vec![table.variant().start()];
    starts.extend(starts[0].moves().iter().map(|played| played.after().clone()));
    let longest = table.stats(&Job::default()).unwrap().longest_wins.examples;
    starts.push(table.variant().position(&longest[0]).unwrap());
    let mut wins = 0;
    let mut draws = 0;
    for start in &starts {
        for is_first in [true, false] {
            ours.send(GuiCommand::UsiNewGame);
            theirs.send(GuiCommand::UsiNewGame);
            let has_won = play(&table, start, is_first, &mut ours, &mut theirs);
            match (table.look_up(start).unwrap().outcome, is_first) {
                (Outcome::Win(_), true) | (Outcome::Loss(_), false) => {
                    assert_eq!(has_won, Some(true), "{start}");
                    wins += 1;
                }
                (Outcome::Draw, _) => {
                    assert_ne!(has_won, Some(false), "{start}");
                    draws += 1;
                }
                _ => {}
            }
            ours.send(GuiCommand::GameOver(match has_won {
                Some(true) => GameOverKind::Win,
                Some(false) => GameOverKind::Lose,
                None => GameOverKind::Draw,
            }));
        }
    }
    assert!(wins > 0 && draws > 0, "{wins} {draws}");
    ours.quit();
    theirs.quit();
}

#[test]
fn stop_ends_a_search_for_mate() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut engine = UsiEngine::new(solved(SMALL, file.path()));
    let job = crate::job_on(1);
    engine.respond("position sfen 2k/3/1S1 b S 1", &job).unwrap();
    job.cancel();
    assert_eq!(
        engine.respond("go mate infinite", &job).unwrap().last().unwrap(),
        "checkmate timeout"
    );
}

#[test]
fn the_program_answers_all_that_comes_before_quit() {
    let file = tempfile::NamedTempFile::new().unwrap();
    solved(SMALL, file.path());
    let mut command = Command::new(env!("CARGO_BIN_EXE_hissho"));
    command.args(["shogi", "usi"]).arg(file.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut process = command.spawn().unwrap();
    let mut input = process.stdin.take().unwrap();
    input
        .write_all(
            b"setoption name Path value \x8f\xab\r\ngo infinite\r\nstop\r\nquit\r\nisready\r\n",
        )
        .unwrap();
    let output = process.wait_with_output().unwrap();
    let last = String::from_utf8(output.stdout).unwrap().lines().last().map(str::to_owned);
    assert!(output.status.success() && last.is_some_and(|line| line.starts_with("bestmove 2c2b")));
}
