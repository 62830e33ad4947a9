//! A use of every released Rust name, with its types written out.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::time::Duration;

use hissho::cgt::problems;
use hissho::puyo::thesis;
use hissho::{
    Checkpoint, Error, ErrorKind, Job, Limits, Progress, Result, Verified, cgt, mastermind, own,
    puyo, reproduce, shogi,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Compiles only if each type has these public fields.
macro_rules! fields {
    ($($type:ty { $($field:ident: $field_type:ty),* })*) => {
        $($(const _: fn(&$type) -> &$field_type = |it| &it.$field;)*)*
    };
}

/// Compiles only if each type has the traits.
macro_rules! implement {
    ([$($traits:tt)*] for $($type:ty),*) => {
        const _: () = {
            const fn has<T: $($traits)*>() {}
            $(has::<$type>();)*
        };
    };
}

fields! {
    Limits { threads: Option<NonZeroUsize>, memory: Option<u64>, time: Option<Duration> }
    Progress { stage: String, done: u64, total: Option<u64> }
    Verified { claim: String, trusted: Vec<String>, rules: Option<String> }

    cgt::Evaluation { value: cgt::Notation, notes: Vec<String> }
    cgt::Analysis {
        value: cgt::Notation, outcome: cgt::Outcome, temperature: cgt::Notation, position: String,
        moves: cgt::Moves
    }
    cgt::Moves { left: Vec<cgt::Move>, right: Vec<cgt::Move> }
    cgt::Move { name: String, position: String, value: cgt::Notation, winning: bool, best: bool }
    cgt::CensusOptions { green: bool, counts_only: bool }
    cgt::Census { values: usize, sizes: Vec<cgt::Count>, witnesses: Vec<cgt::Witness> }
    cgt::Count { tiles: usize, values: usize, by_day_3: usize }
    cgt::Witness { value: String, position: String, tiles: usize }
    cgt::Construction {
        value: String, ruleset: &'static str, position: String, tiles: u64, rows: u64, columns: u64
    }
    cgt::Difference { after: Vec<cgt::Play>, play: cgt::Play, only_in: &'static str }
    cgt::Play { player: &'static str, name: String }

    problems::Options {
        seed: u64, kinds: Vec<problems::Kind>, difficulties: Vec<problems::Difficulty>,
        components: Option<usize>, winning_moves: usize
    }
    problems::Problem { id: String, input: String, target: Vec<String>, metadata: problems::Metadata }
    problems::Metadata {
        position: String, to_move: String, kind: problems::Kind, difficulty: problems::Difficulty,
        legal_moves: usize, value: Option<String>, components: Vec<problems::Component>,
        explanation: String
    }
    problems::Component { token: String, position: String, kind: problems::Kind, value: String }
    problems::Graded { id: String, name: Option<String>, grade: problems::Grade }
    problems::Score {
        problems: usize, right: usize, losing: usize, illegal: usize, unreadable: usize,
        missing: usize, accuracy: Option<f64>, interval: Option<[f64; 2]>
    }
    problems::Group {
        kind: Option<problems::Kind>, difficulty: Option<problems::Difficulty>, score: problems::Score
    }
    problems::Report {
        all: problems::Score, groups: Vec<problems::Group>, answers: Vec<problems::Graded>
    }

    shogi::Summary {
        positions: u64, wins: u64, losses: u64, draws: u64, longest: u32, start: shogi::Outcome
    }
    shogi::Probe { sfen: String, outcome: shogi::Outcome, moves: Vec<shogi::RankedMove> }
    shogi::RankedMove { usi: String, outcome: shogi::Outcome }
    shogi::Size {
        positions: shogi::Positions, least_memory: u64, memory: f64, disk: f64,
        limit: Option<&'static str>
    }
    shogi::Stats {
        histogram: Vec<u64>, draws: u64, longest_wins: shogi::Finding, full_zugzwangs: shogi::Finding,
        half_zugzwangs: shogi::Finding
    }
    shogi::Finding { count: u64, examples: Vec<String> }
    shogi::Counts { positions: u64, wins: u64, losses: u64, draws: u64 }
    shogi::Reachable { mirror_images_merged: shogi::Counts, mirror_images_apart: shogi::Counts }
    shogi::Codes {
        bits: u32, without_overlap: u64, positions: u64, legal: shogi::Winners,
        without_multiple_checks: shogi::Winners
    }
    shogi::Winners { sente: u64, gote: u64, draws: u64 }

    puyo::Options {
        only: Option<puyo::Side>, any_height: bool, height: Option<u32>, clutter: Option<u32>,
        palettes: Option<String>, limits: Option<String>, thresholds: Option<String>,
        window: Option<u32>
    }
    puyo::CycleOptions { exact_height: Option<u32>, beam: Option<u32> }
    puyo::Turn { pair: String, placement: u16, field: String, steps: Vec<puyo::Step> }
    puyo::Chain { chain: u64, settled: String, score: u64, real: bool, steps: Vec<puyo::Step> }
    puyo::Step { round: u64, field: Option<String>, cleared: u64, score: u64 }
    puyo::MapOptions {
        widths: Option<u32>, colors: Option<u32>, lookahead: u32, folder: Option<PathBuf>,
        budget: Option<Duration>
    }
    puyo::Map { lookahead: u32, rows: Vec<puyo::MapRow>, skipped: Vec<String> }
    puyo::MapRow { width: u32, thesis_player: u32, thesis_adversary: u32, cells: Vec<puyo::MapCell> }
    puyo::MapCell { colors: u32, winner: Option<puyo::Side>, proof: Option<String>, in_thesis: bool }

    thesis::Trial {
        failure: Option<thesis::Failure>, positions: u64, longest_run: u32, most_threats: u32,
        third_rule_walls: std::collections::BTreeSet<String>
    }
    thesis::Failure { out_of_colors: bool, field: String, queue: String }
    thesis::MostThreats { at_most: u32, threats: u32, field: String }
    thesis::ChainOptions { goal: thesis::ChainGoal, largest_group: Option<u32>, beam: Option<u32> }
    thesis::ChainShape { pairs: u32, optimal: bool, field: String }
    thesis::SymmetricStacks { plays: u64, tightest: Option<thesis::Symmetric> }
    thesis::Symmetric { field: String, singles: u32, bound: u32 }
    thesis::MirroredStacks { field: String, spare: u32 }

    mastermind::Options {
        objective: mastermind::Objective, consistent: bool, max_guesses: Option<u32>,
        first_guess: Option<String>
    }
    mastermind::Advice {
        guess: String, remaining: Vec<String>, optimal: bool, solved: bool, total: Option<u64>,
        worst: Option<u32>, parts: usize, largest_part: usize, ruled_out: Option<String>,
        best_possible: Option<u64>
    }
    mastermind::Score { black: usize, white: usize }

    reproduce::Finding {
        id: &'static str, paper: String, place: &'static str, claim: &'static str,
        reading: Option<&'static str>, found: String, verdict: reproduce::Verdict, proved: bool,
        extent: String, commands: &'static [&'static str], proofs: Vec<String>
    }

    own::Analysis<u8> {
        value: cgt::Notation, outcome: cgt::Outcome, left: Vec<own::Move<u8>>, right: Vec<own::Move<u8>>
    }
    own::Move<u8> { position: u8, value: cgt::Notation, winning: bool, best: bool }
    own::GuessingOptions { objective: own::Objective, max_guesses: Option<u32> }
    own::Strategy<u8, u16, bool> {
        guess: Option<u16>, found: Option<u8>, branches: Vec<(bool, own::Strategy<u8, u16, bool>)>
    }
}

implement!([std::error::Error + Clone + From<std::io::Error> + UnwindSafe + RefUnwindSafe] for Error);
implement!([Send + Sync] for
    Error, Job, Checkpoint, cgt::Session, cgt::Analysis, cgt::Evaluation, shogi::Variant, shogi::Table,
    shogi::Solution, shogi::Probe, puyo::Proof, puyo::Cycle, puyo::Match, mastermind::Game,
    mastermind::Strategy, reproduce::Lab);
implement!([Clone + Debug + Default] for
    Job, Limits, Progress, cgt::CensusOptions, cgt::Census, problems::Options, puyo::Options,
    puyo::CycleOptions, puyo::MapOptions, puyo::Chain, thesis::ChainOptions, thesis::ChainGoal,
    thesis::Trial, thesis::SymmetricStacks, mastermind::Options, mastermind::Objective,
    own::GuessingOptions, reproduce::Depth);
implement!([Clone + Debug] for
    Checkpoint, cgt::Notation, shogi::Variant, mastermind::Strategy, mastermind::Attempt);
implement!([Debug] for puyo::Proof, puyo::Decision, reproduce::Lab, reproduce::Claim);
implement!([Clone + Debug + PartialEq] for shogi::Size, problems::Report);
implement!([Clone + Debug + Eq] for
    Verified, Progress, cgt::Census, cgt::Witness, cgt::Construction, cgt::Difference,
    problems::Problem, shogi::Summary, shogi::Probe, shogi::Stats, puyo::Game, puyo::Cycle, puyo::Map,
    puyo::Chain, puyo::Turn, mastermind::Game, mastermind::Options, mastermind::Advice,
    own::Strategy<u8, u8, u8>);
implement!([Copy + Debug + Eq] for
    ErrorKind, cgt::Count, problems::Baseline, problems::Grade, shogi::Counts, shogi::Reachable,
    shogi::Codes, puyo::Side, puyo::Verdict, thesis::Adversary, mastermind::Heuristic,
    mastermind::Score, reproduce::Verdict, own::Ending);
implement!([Copy] for Limits, cgt::CensusOptions, problems::Score, problems::Group, shogi::Positions);
implement!([Copy + Hash] for cgt::Outcome, shogi::Outcome, own::Player);
implement!([Display] for cgt::Notation, cgt::Outcome, shogi::Outcome, reproduce::Verdict);
implement!([Ord] for problems::Kind, problems::Difficulty);
implement!([DeserializeOwned] for problems::Problem, problems::Kind, problems::Difficulty);
implement!([Serialize] for
    ErrorKind, Verified, cgt::Evaluation, cgt::Analysis, cgt::Notation, cgt::Census, cgt::Construction,
    cgt::Difference, problems::Problem, problems::Report, shogi::Reachable, shogi::Codes, puyo::Chain,
    puyo::Turn, puyo::Map, puyo::Side, thesis::Trial, thesis::MostThreats, thesis::ChainShape,
    thesis::SymmetricStacks, thesis::MirroredStacks, mastermind::Score, reproduce::Finding);

#[test]
fn jobs_and_errors() {
    let job = Job::new(Limits::default());
    let _: Progress = job.progress();
    job.cancel();
    let game = puyo::Game::new(4, 5).unwrap();
    let error: Error = puyo::solve(&game, &job).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
    let known: Vec<(&str, u64)> = error.known().collect();
    assert_eq!(known[0].0, "height_at_least");
    let _: Option<(&str, Range<usize>)> = error.place();
    use ErrorKind::*;
    let kinds = [Input, Io, Invalid, NoStrategy, Memory, Time, Limit, Interrupted];
    let names = ["input", "io", "invalid", "no-strategy", "memory", "time", "limit", "interrupted"];
    assert_eq!(serde_json::json!(kinds), serde_json::json!(names));
}

#[test]
fn values() -> Result<()> {
    let job = Job::default();
    let mut session = cgt::Session::new(&job)?;
    let names: Vec<&'static str> = cgt::rulesets().collect();
    assert!(names.contains(&"toads-and-frogs"));
    let sum: cgt::Evaluation = session.eval("{1|0} + ^*", &job)?;
    assert_eq!((sum.value.to_string(), sum.value.length()), ("{1^*|^*}".to_owned(), 8_u64));
    let analysis: cgt::Analysis = session.analyze("tiles", "LoRL", &job)?;
    let winner = match analysis.outcome {
        cgt::Outcome::Left => "L",
        cgt::Outcome::Right | cgt::Outcome::Next | cgt::Outcome::Previous => "not L",
    };
    assert_eq!(winner, "L");
    let options = cgt::CensusOptions::default();
    assert_eq!(session.census(2_usize, &options, &job)?.values, 3);
    assert_eq!(session.census_of_shape("o#", &options, &job)?.values, 2);
    assert_eq!(session.find("1/2", 5_usize, &options, &job)?.tiles, 4);
    let board: cgt::Construction = session.construct("*", "door", &job)?;
    let () = session.check(&board, &job)?;
    let born: Vec<String> = session.born_by(1_u32, &job)?;
    assert_eq!(born.len(), 4);
    assert_eq!(cgt::reduce("LoRL", "door")?, "+LoR+l+");
    assert_eq!(cgt::first_difference("LoRL", "door", &job)?, None::<cgt::Difference>);
    Ok(())
}

#[test]
fn problem_sets() -> Result<()> {
    use problems::{Baseline, Difficulty, Grade, Kind};
    let job = Job::default();
    let folder = tempfile::tempdir()?;
    let mut options = problems::Options::default();
    options.kinds =
        vec![Kind::Numbers, Kind::Switches, Kind::Infinitesimals, Kind::Nimbers, Kind::Mixed];
    options.difficulties = vec![Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];
    let set: Vec<problems::Problem> = problems::generate(1_usize, &options, &job)?;
    problems::save(&set, folder.path().join("set"))?;
    assert_eq!(problems::load(folder.path().join("set"), &job)?, set);
    std::fs::write(folder.path().join("answers"), &set[0].target[0])?;
    let replies: Vec<Option<String>> =
        problems::load_answers(folder.path().join("answers"), &set, &job)?;
    assert_eq!(problems::grade(&set, &replies)?.answers[0].grade, Grade::Right);
    for baseline in
        [Baseline::Random, Baseline::Greedy, Baseline::Search(2), Baseline::MonteCarlo(9)]
    {
        let replies = problems::play(&set, baseline, 0_u64, &job)?;
        let grade = problems::grade(&set, &replies)?.answers[0].grade;
        assert!(![Grade::Illegal, Grade::Unreadable, Grade::Missing].contains(&grade));
        assert!([Grade::Right, Grade::Losing].contains(&grade));
    }
    Ok(())
}

#[test]
fn shogi_tables() -> Result<()> {
    let job = Job::default();
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("table");
    assert_eq!(shogi::Variant::load("4x4")?.perft("startpos", 6_u32, &job)?, 159_503_u64);
    let variant = shogi::Variant::parse("start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0")?;
    match variant.size(false, &job)?.positions {
        shogi::Positions::Counted(count) => assert_eq!(count, 2838_u64),
        shogi::Positions::Estimated { about, give_or_take } => panic!("{about} ± {give_or_take}"),
        other => panic!("{other:?}"),
    }
    let checkpoint = Checkpoint::new(folder.path().join("saved")).every(Duration::from_secs(1));
    let solution: shogi::Solution = shogi::solve_resumably(&variant, &checkpoint, &job)?;
    assert_eq!(solution.summary(), shogi::solve(&variant, &job)?.summary());
    solution.save(&path, &job)?;
    let table = shogi::Table::open(&path, &job)?;
    let outcome = table.probe("startpos")?.outcome;
    let plies: Option<u32> = match outcome {
        shogi::Outcome::Win(plies) | shogi::Outcome::Loss(plies) => Some(plies),
        shogi::Outcome::Draw => None,
    };
    assert_eq!((plies, outcome.plies()), (Some(4), Some(4)));
    let line: Vec<String> = table.best_line("startpos")?;
    assert_eq!(line.len(), 4);
    assert_eq!(table.stats(&job)?.draws, 428);
    assert!(table.reachable(&job)?.mirror_images_apart.positions <= 2838);
    assert_eq!(table.codes(&job)?.positions, 2838);
    assert!(hissho::verify(&path, &job)?.trusted.is_empty());
    assert!(!hissho::verify_sample(&path, 5_u64, 0_u64, &job)?.trusted.is_empty());
    Ok(())
}

#[test]
fn puyo_games() -> Result<()> {
    let job = Job::default();
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("proof");
    let game = puyo::Game::new(2_u32, 2_u32)?.with_lookahead(0_u32)?;
    let proof: puyo::Proof = puyo::solve(&game, &job)?;
    match proof.verdict() {
        puyo::Verdict::Player { height } => assert_eq!(height, 3_u32),
        puyo::Verdict::Adversary => panic!("the player wins"),
    }
    let _: (bool, String, usize) = (proof.height_is_bound(), proof.method(), proof.rows());
    proof.save(&path)?;
    let mut options = puyo::Options::default();
    options.only = Some(puyo::Side::Player);
    match puyo::decide(&game.clone().without_doubles()?, &options, &job)? {
        puyo::Decision::Proved(proof) => assert!(!proof.height_is_bound()),
        puyo::Decision::Open { reason, failed_policies, .. } => {
            panic!("{reason} {failed_policies:?}")
        }
        other => panic!("{other:?}"),
    }

    let mut played = puyo::Match::against_proof(&proof, &job)?.clone();
    let _: Option<puyo::Chain> = played.play("AB", &job)?;
    let _: (u32, String, Vec<String>) = (played.colors(), played.field(), played.queue());
    assert!(!played.is_over());
    assert_eq!(puyo::Match::against_file(&path, &job)?.side(), puyo::Side::Adversary);

    let cycle: puyo::Cycle = puyo::cycle("AB", 2_u32, &puyo::CycleOptions::default(), &job)?;
    assert_eq!(cycle.height(), cycle.height_at_least());
    let _: (Vec<puyo::Turn>, Vec<puyo::Turn>) = cycle.turns();
    cycle.save(&path)?;
    assert_eq!(puyo::chain("AAAA", &job)?.chain, 1);
    assert!(puyo::real_chain("RRRR..", &job)?.real);
    let mut options = puyo::MapOptions::default();
    options.widths = Some(1);
    options.colors = Some(1);
    assert_eq!(puyo::map(&options, &job)?.rows[0].cells[0].winner, Some(puyo::Side::Player));
    Ok(())
}

#[test]
fn puyo_thesis() -> Result<()> {
    use thesis::{Adversary, ChainGoal};
    let job = Job::default();
    for adversary in [Adversary::Threats, Adversary::Borders, Adversary::ThreeRules] {
        let colors: u32 = adversary.colors_needed(2_u32, 1_u32);
        let game = puyo::Game::new(2, colors)?.with_lookahead(1)?;
        assert_eq!(thesis::trial(adversary, &game, 2_u32, &job)?.failure, None);
        assert_eq!(puyo::Match::against(adversary, &game)?.side(), puyo::Side::Player);
    }
    let _: thesis::MostThreats = thesis::most_threats(2_u32, 0_u32, &job)?;
    for goal in [ChainGoal::MostLeft, ChainGoal::FewestUsed] {
        let mut options = thesis::ChainOptions::default();
        options.goal = goal;
        assert!(thesis::best_chain(2_u32, &options, &job)?.optimal);
    }
    let _: thesis::SymmetricStacks = thesis::symmetric_stacks(4_u32, 3_u32, &job)?;
    let _: Option<thesis::MirroredStacks> = thesis::mirrored_stacks(4_u32, 3_u32, &job)?;
    let left: Option<String> = thesis::field_left("AB", 1_u32, "AB", &job)?;
    assert!(left.is_some());
    Ok(())
}

#[test]
fn mastermind_strategies() -> Result<()> {
    use mastermind::{Attempt, Game, Heuristic, Objective, Strategy};
    let job = Job::default();
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("file");
    let game = Game::new(2_u32, 3_u32)?.without_repeats()?.with_letters("RGB")?;
    let mut options = mastermind::Options::default();
    assert_eq!(options.objective, Objective::Total);
    let strategy: Strategy = mastermind::solve(&game, &options, &job)?;
    let figures: (u64, u32, u64) = (strategy.total(), strategy.worst(), strategy.secrets());
    assert_eq!(figures, (13, 3, 6));
    let _: [String; 3] =
        [strategy.first_guess(), strategy.to_knuth(), strategy.to_dot(Some(1_u32))];
    strategy.save(&path)?;
    assert!(Strategy::open(&path, &job)?.is_optimal());
    let lines: Vec<String> = strategy.lines().map(|line: Vec<String>| line.join(" ")).collect();
    std::fs::write(&path, lines.join("\n"))?;
    let _: Verified = mastermind::verify_listing(&path, &game, &options, &job)?;

    options.objective = Objective::Worst;
    let checkpoint = Checkpoint::new(folder.path().join("saved"));
    let resumed = mastermind::attempt_resumably(&game, &options, &checkpoint, &job)?;
    for attempt in [mastermind::attempt(&game, &options, &job)?, resumed] {
        match attempt {
            Attempt::Proved(strategy) => assert_eq!(strategy.worst(), 3),
            Attempt::Stopped { best, reason, .. } => panic!("{reason}: {}", best.total()),
            other => panic!("{other:?}"),
        }
    }
    use Heuristic::*;
    for heuristic in [Knuth, ExpectedSize, Entropy, MostParts, First] {
        assert!(!mastermind::follow(&game, heuristic, &options, &job)?.is_optimal());
    }
    assert_eq!(mastermind::assist(&game, &["RG=0,2"], &options, Duration::MAX, &job)?.guess, "GR");
    let classes: Vec<String> = mastermind::classes(&game, &[], &job)?;
    assert_eq!(classes, ["RG"]);
    assert_eq!(mastermind::score("1234", "1122")?.white, 1);
    assert_eq!(mastermind::pattern("ab", "ba")?, "YY");
    std::fs::write(&path, "cat\ndog\n")?;
    let loaded = Game::load_words(&path, None::<&Path>, &job)?;
    assert_eq!(loaded, Game::of_words(&["cat", "dog"], &[])?);
    Ok(())
}

#[test]
fn papers() -> Result<()> {
    use reproduce::{Depth, Verdict};
    assert_ne!(Depth::Quick, Depth::Full);
    let all: Vec<&'static reproduce::Claim> = reproduce::claims();
    assert!(all.iter().any(|claim| claim.id() == "shogi-table"));
    let mut lab = reproduce::Lab::new(Depth::Quick)?;
    let finding = lab.check(reproduce::select("values-by-day")?[0], &Job::default())?;
    assert_eq!(finding.verdict, Verdict::Confirmed);
    assert_eq!(format!("{} {}", Verdict::Differs, Verdict::Undecided), "differs undecided");
    let folder = tempfile::tempdir()?;
    let page: PathBuf = lab.write_report(folder.path())?;
    assert!(page.is_file());
    Ok(())
}

/// Take one or two counters of five; or find a number below four.
struct Five;

impl own::Ruleset for Five {
    type Position = u8;

    fn moves(&self, heap: &u8, _: own::Player) -> impl IntoIterator<Item = u8> {
        heap.saturating_sub(2)..*heap
    }

    fn parts(&self, heap: u8) -> impl IntoIterator<Item = u8> {
        [heap]
    }

    fn is_impartial(&self) -> bool {
        true
    }
}

impl own::Game for Five {
    type Position = u8;

    fn start(&self) -> u8 {
        5
    }

    fn moves(&self, heap: &u8) -> impl IntoIterator<Item = u8> {
        heap.saturating_sub(2)..*heap
    }

    fn ending(&self, heap: &u8) -> Option<own::Ending> {
        (*heap == 0).then_some(own::Ending::Loss)
    }
}

impl own::Indexed for Five {
    fn name(&self) -> String {
        "five".to_owned()
    }

    fn indexes(&self) -> u64 {
        6
    }

    fn index(&self, heap: &u8) -> u64 {
        u64::from(*heap)
    }

    fn position(&self, index: u64) -> Option<u8> {
        index.try_into().ok()
    }

    fn unmoves(&self, heap: &u8) -> Option<impl IntoIterator<Item = u8>> {
        Some(heap + 1..=5.min(heap + 2))
    }
}

impl own::GuessingGame for Five {
    type Secret = u8;
    type Guess = u8;
    type Answer = bool;

    fn secrets(&self) -> impl IntoIterator<Item = u8> {
        0..4
    }

    fn guesses(&self) -> impl IntoIterator<Item = u8> {
        0..4
    }

    fn answer(&self, secret: &u8, guess: &u8) -> bool {
        secret < guess
    }

    fn winning_guess(&self, _: &u8) -> Option<u8> {
        None
    }
}

/// Generic code must go on compiling too.
fn value_of<R: own::Ruleset>(ruleset: R, position: &R::Position) -> Result<cgt::Notation> {
    let job = Job::default();
    let mut evaluator: own::Evaluator<R> = own::Evaluator::new(ruleset, &job)?;
    let analysis: own::Analysis<R::Position> = evaluator.analyze(position, &job)?;
    let cycle: &[R::Position] = evaluator.cycle();
    assert!(cycle.is_empty() && !analysis.left.is_empty());
    evaluator.value(position, &job)
}

fn solution_of<G: own::Game>(game: &G) -> Result<own::Solution<G::Position>> {
    own::solve::<G>(game, &Job::default())
}

#[test]
fn own_games() -> Result<()> {
    let job = Job::default();
    assert_eq!(value_of(Five, &5)?.to_string(), "*2");
    assert_eq!(own::Player::BOTH, [own::Player::Left, !own::Player::Left]);
    assert_ne!(own::Ending::Win, own::Ending::Draw);

    let solution = solution_of(&Five)?;
    let summary: own::Summary = solution.summary();
    assert_eq!(solution.outcome(&5), Some(own::Outcome::Win(3)));
    assert_eq!(solution.moves(&5).unwrap()[0], (&3, own::Outcome::Win(3)));
    assert_eq!(solution.positions().len(), 6);

    let folder = tempfile::tempdir()?;
    assert_eq!(own::solve_indexed(&Five, folder.path().join("table"), &job)?, summary);
    let table: own::Table<Five> = own::Table::open(Five, folder.path().join("table"))?;
    assert_eq!(table.outcome(&3)?, own::Outcome::Loss(2));
    assert_eq!(table.moves(&5)?[0], (3, own::Outcome::Win(3)));
    assert_eq!(table.verify(&job)?, summary);

    let best = own::strategy(&Five, &own::GuessingOptions::default(), &job)?;
    assert_eq!((best.secrets(), best.total(), best.worst()), (4_u64, 8_u64, 2_u32));
    Ok(())
}
