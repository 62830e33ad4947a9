//! Huge boards under small limits.

use std::time::{Duration, Instant};

use hissho_job::{Job, Limits, Stop};
use hissho_partizan::{Position, Tables};
use hissho_values::{Calculator, Store};

use crate::job_with;

fn board(side: usize, letter: impl Fn(usize, usize) -> char) -> String {
    let row = |row| (0..side).map(|column| letter(row, column)).collect::<String>();
    (0..side).map(row).collect::<Vec<_>>().join("|")
}

fn analyze(position: &Position, memory: u64, time: Option<Duration>) -> Result<String, Stop> {
    let job = Job::new(Limits { threads: 1.try_into().ok(), memory: Some(memory), time });
    let store = Store::new(&job)?;
    let mut calculator = Calculator::new(&store, &job);
    let analysis = position.analyze(&mut Tables::default(), &mut calculator, &job)?;
    Ok(calculator.text(analysis.value)?.to_string())
}

/// A checkerboard of tiles, with one token in a corner.
fn lone_token() -> String {
    board(2048, |row, column| match row + column {
        0 => 'o',
        sum if sum.is_multiple_of(2) => 'L',
        _ => 'R',
    })
}

/// Unstopped, the listing of one position's moves or parts would take from minutes to hours.
#[test]
fn a_huge_position_stops_soon_after_the_time_limit() {
    let limit = Duration::from_millis(200);
    let many_tokens = board(2048, |row, column| if (row | column) % 2 == 0 { 'o' } else { 'G' });
    let many_regions =
        board(2048, |row, column| ['o', 'L', '.', '.'][(column % 4) | (row % 2 * 2)]);
    for (ruleset, text) in [
        ("tiles", lone_token()),
        ("tiles", many_tokens),
        ("tiles", many_regions),
        ("amazons", board(256, |row, column| if row == column { 'x' } else { '.' })),
        ("konane", "xo".repeat(32_000) + "."),
        ("toads-and-frogs", "t".repeat(65_000) + ".f"),
        ("toppling-dominoes", "lr".repeat(1 << 20)),
    ] {
        let position = Position::parse(ruleset, &text).unwrap();
        let started = Instant::now();
        assert_eq!(analyze(&position, 1 << 40, Some(limit)), Err(Stop::Time(limit)), "{ruleset}");
        assert!(started.elapsed() < Duration::from_secs(10), "{ruleset}");
    }
}

/// The search for its regions gives up. Each of 300 toads can take one step, and the frogs are stuck.
#[test]
fn a_long_row_that_is_left_whole_has_its_value() {
    let row = Position::parse("toads-and-frogs", &("t".repeat(300) + ".ttff")).unwrap();
    assert_eq!(analyze(&row, 1 << 30, None).as_deref(), Ok("300"));
}

/// The map of the tiles is claimed whole, before any of it is made.
#[test]
fn a_huge_board_with_one_token_is_refused_for_its_map() {
    match analyze(&Position::parse("tiles", &lone_token()).unwrap(), 64 << 20, None) {
        Err(Stop::Memory { needed, .. }) => assert!(needed > 32 * 2048 * 2048),
        other => panic!("{other:?}"),
    }
}

/// Its last rows are past those whose places a grid keeps in a table.
#[test]
fn a_huge_board_with_few_tiles_is_evaluated() {
    let mut rows = vec![".".repeat(1024); 1024];
    rows[1023].replace_range(1020.., "LoRL");
    let one_token = Position::parse("tiles", &rows.join("|")).unwrap();
    assert_eq!(analyze(&one_token, 64 << 20, None).as_deref(), Ok("1/2"));
    rows[500].replace_range(..3, "oLL");
    let two_tokens = Position::parse("tiles", &rows.join("|")).unwrap();
    assert_eq!(analyze(&two_tokens, 64 << 20, None).as_deref(), Ok("5/2"));
}

#[test]
fn a_table_that_must_forget_gives_the_same_value() {
    let evaluate = |memory: u64| {
        let job = job_with(1, memory);
        let store = Store::new(&Job::default()).unwrap();
        let position = Position::parse("domineering", "......|......|......|......").unwrap();
        let value = position.value(&mut Tables::default(), &store, &job).unwrap();
        (Calculator::new(&store, &job).text(value).unwrap().to_string(), job.progress().done)
    };
    let (roomy_value, roomy_count) = evaluate(1 << 30);
    let (tight_value, tight_count) = evaluate(600_000);
    assert_eq!(roomy_value, tight_value);
    assert!(tight_count > roomy_count, "the tight run must have evaluated positions again");
}
