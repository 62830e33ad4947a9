//! The engine against the definitions, and its proofs against the checker.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use hissho_check::{Refusal, Statement, check_stream};
use hissho_files::{Checkpoint, DocumentWriter};
use hissho_heaps::{Misere, Move, Period, Sequence, winning_moves, write_proof};
use hissho_job::{Job, Stop};
use proptest::prelude::*;

/// A code as the tests hold it, apart from the engine's reader.
#[derive(Clone, Debug)]
struct Game {
    /// Each digit's bits, and whether its parts must be unequal.
    digits: Vec<(u32, bool)>,
    /// How many of the last digits repeat.
    repeating: usize,
}

impl Game {
    fn text(&self) -> String {
        let mut text = String::new();
        for (take, &(bits, unequal)) in self.digits.iter().enumerate() {
            if take + self.repeating == self.digits.len() {
                text.push('[');
            }
            text.push(char::from_digit(bits, 32).unwrap());
            text += if unequal { "!" } else { "" };
            text += if take == 0 { "." } else { "" };
        }
        if self.repeating > 0 { text + "]" } else { text }
    }

    fn digit(&self, mut take: usize) -> (u32, bool) {
        while take >= self.digits.len() && self.repeating > 0 {
            take -= self.repeating;
        }
        self.digits.get(take).copied().unwrap_or_default()
    }

    fn moves(&self, heap: usize) -> Vec<Vec<usize>> {
        let mut moves = Vec::new();
        for take in 0..=heap {
            let (bits, unequal) = self.digit(take);
            for count in (0..5).filter(|count| bits >> count & 1 == 1) {
                let all = partitions(heap - take, count, 1).into_iter();
                moves.extend(all.filter(|parts| !unequal || parts.is_sorted_by(|a, b| a < b)));
            }
        }
        moves
    }

    fn values(&self, heaps: usize) -> Vec<u32> {
        let mut values = Vec::new();
        for heap in 0..heaps {
            values.push(mex(self.moves(heap).iter().map(|parts| nim_sum(parts, &values))));
        }
        values
    }

    /// The same for an octal code, with no list of moves.
    fn octal_values(&self, heaps: usize) -> Vec<u32> {
        let mut values: Vec<u32> = Vec::new();
        for heap in 0..heaps {
            let mut reached = vec![false; 1 << 13];
            for (take, &(bits, unequal)) in self.digits.iter().enumerate().take(heap + 1) {
                let total = heap - take;
                reached[0] |= bits & 1 != 0 && total == 0;
                if bits & 2 != 0 && total > 0 {
                    reached[values[total] as usize] = true;
                }
                let mut smaller = 1;
                while bits & 4 != 0 && 2 * smaller + usize::from(unequal) <= total {
                    reached[(values[smaller] ^ values[total - smaller]) as usize] = true;
                    smaller += 1;
                }
            }
            values.push(reached.iter().position(|&is_reached| !is_reached).unwrap() as u32);
        }
        values
    }

    /// The misère nim-value of some heaps beside some nim-heaps.
    fn misere(&self, position: Position, known: &mut HashMap<Position, u32>) -> u32 {
        if let Some(&value) = known.get(&position) {
            return value;
        }
        let mut options = Vec::new();
        for place in 0..position.heaps.len() {
            for parts in self.moves(position.heaps[place]) {
                let mut after = position.clone();
                after.heaps.splice(place..=place, parts);
                after.heaps.sort_unstable();
                options.push(after);
            }
        }
        let Position { twos, ones, .. } = position;
        if twos > 0 {
            options.push(Position { twos: twos - 1, ..position.clone() });
            options.push(Position { twos: twos - 1, ones: ones + 1, ..position.clone() });
        }
        if ones > 0 {
            options.push(Position { ones: ones - 1, ..position.clone() });
        }
        let has_move = !options.is_empty();
        let least = mex(options.into_iter().map(|option| self.misere(option, known)));
        let value = if has_move { least } else { 1 };
        known.insert(position, value);
        value
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Position {
    heaps: Vec<usize>,
    twos: usize,
    ones: usize,
}

fn partitions(total: usize, count: usize, least: usize) -> Vec<Vec<usize>> {
    match count {
        0 => Vec::from_iter((total == 0).then(Vec::new)),
        1 => Vec::from_iter((total >= least).then(|| vec![total])),
        _ => {
            let mut all = Vec::new();
            for first in least..=total / count {
                for rest in partitions(total - first, count - 1, first) {
                    all.push([vec![first], rest].concat());
                }
            }
            all
        }
    }
}

fn mex(values: impl Iterator<Item = u32>) -> u32 {
    let values: BTreeSet<u32> = values.collect();
    (0..).find(|value| !values.contains(value)).unwrap()
}

fn nim_sum(heaps: &[usize], values: &[u32]) -> u32 {
    heaps.iter().fold(0, |sum, &heap| sum ^ values[heap])
}

/// Codes whose digits are below `radix`, with up to so many that repeat.
fn games(radix: u32, most_repeating: usize) -> impl Strategy<Value = Game> {
    let digit = (0..radix, prop::bool::weighted(0.15));
    (prop::collection::vec(digit, 2..6), 0..=most_repeating, any::<bool>()).prop_map(
        |(mut digits, repeating, breaks_freely)| {
            digits[0].0 &= if breaks_freely { !3 } else { 0 };
            Game { repeating: repeating.min(digits.len() - 1), digits }
        },
    )
}

fn octal(code: &str) -> Game {
    let mut digits = Vec::new();
    for symbol in code.chars().filter(|&symbol| symbol != '.') {
        match symbol.to_digit(8) {
            Some(bits) => digits.push((bits, false)),
            None => digits.last_mut().unwrap().1 = true,
        }
    }
    Game { digits, repeating: 0 }
}

fn sequence(code: &str, last: Option<usize>) -> Sequence {
    let job = Job::default();
    let mut sequence = Sequence::new(code.parse().unwrap(), &job);
    sequence.extend(last.map(|last| last as u64), None, &job).unwrap();
    sequence
}

fn values(sequence: &Sequence, heaps: usize) -> Vec<u32> {
    (0..heaps as u64).map(|heap| sequence.value(heap).unwrap()).collect()
}

fn proof(sequence: &Sequence) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_proof(&mut bytes, sequence, sequence.period().unwrap()).unwrap();
    bytes
}

fn checked_period(mut proof: &[u8]) -> Result<Period, Refusal> {
    match check_stream(&mut proof, &Job::with_threads(2))?.statement {
        Statement::HeapsPeriod { period, preperiod, .. } => {
            Ok(Period { start: preperiod as u64, length: period as u64 })
        }
        other => panic!("{other:?}"),
    }
}

fn sorted_moves(moves: Vec<Move>) -> BTreeSet<(usize, Vec<usize>)> {
    let plain = |played: Move| {
        (played.heap as usize, played.leaves.iter().map(|&part| part as usize).collect())
    };
    moves.into_iter().map(plain).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn octal_values_and_periods_hold_to_the_definition(game in games(8, 0)) {
        let found = sequence(&game.text(), Some(1499));
        prop_assert_eq!(values(&found, 1500), game.octal_values(1500));
        if let Some(period) = found.period() {
            prop_assert_eq!(checked_period(&proof(&found)), Ok(period));
        }
    }

    #[test]
    fn other_values_hold_to_the_definition(game in games(32, 2)) {
        prop_assert_eq!(values(&sequence(&game.text(), Some(29)), 30), game.values(30));
    }

    #[test]
    fn hexadecimal_periods_go_on_and_are_accepted(game in games(16, 0)) {
        let found = sequence(&game.text(), Some(59));
        if let Some(period) = found.period() {
            prop_assert_eq!(values(&found, 80), game.values(80));
            prop_assert_eq!(checked_period(&proof(&found)), Ok(period));
        }
    }

    #[test]
    fn winning_moves_are_those_to_zero(game in games(16, 1), heaps in prop::collection::vec(0..45_usize, 1..4)) {
        let known = game.values(45);
        let value = nim_sum(&heaps, &known);
        let mut expected = BTreeSet::new();
        for &heap in &heaps {
            let moves = game.moves(heap).into_iter();
            let winning = moves.filter(|parts| value ^ known[heap] == nim_sum(parts, &known));
            expected.extend(winning.map(|parts| (heap, parts)));
        }
        let heaps: Vec<u64> = heaps.iter().map(|&heap| heap as u64).collect();
        let (found_value, found) = winning_moves(&sequence(&game.text(), Some(44)), &heaps, &Job::default())?;
        prop_assert_eq!(found_value, value);
        prop_assert_eq!(found.has_more, expected.len() > 100);
        prop_assert_eq!(found.moves.len(), expected.len().min(100));
        prop_assert!(sorted_moves(found.moves).is_subset(&expected));
    }

    #[test]
    fn misere_play_holds_to_the_definition(
        game in prop_oneof![games(4, 1), games(8, 1), games(16, 0)],
        heaps in prop_oneof![prop::collection::vec(0..7_usize, 2..4), prop::collection::vec(7..14_usize, 1)],
    ) {
        let job = Job::default();
        let found = sequence(&game.text(), Some(13));
        let mut misere = Misere::new(&found, &job);
        let sum: Vec<u64> = heaps.iter().map(|&heap| heap as u64).collect();
        let genus = misere.genus(&sum)?;
        let mut known = HashMap::new();
        for twos in 0..6 {
            let position = Position { heaps: heaps.clone(), twos, ones: 0 };
            prop_assert_eq!(genus.term(twos), game.misere(position, &mut known));
        }

        let mut expected = BTreeSet::new();
        for (place, &heap) in heaps.iter().enumerate() {
            for parts in game.moves(heap) {
                let after = [&heaps[..place], &parts, &heaps[place + 1..]].concat();
                if game.misere(Position { heaps: after, ..Position::default() }, &mut known) == 0 {
                    expected.insert((heap, parts));
                }
            }
        }
        prop_assert_eq!(sorted_moves(misere.winning_moves(&sum)?.moves), expected);
    }
}

#[test]
fn sparse_games_hold_to_the_definition_where_guesses_run() {
    for code in
        ["0.16", "0.56", "0.354", "0.376", "0.127", "0.6", "4!.0", "0.104", "0.106", "0.205"]
    {
        assert_eq!(
            values(&sequence(code, Some(5999)), 6000),
            octal(code).octal_values(6000),
            "{code}"
        );
    }
}

#[test]
fn published_periods_are_found_and_accepted() {
    for (code, length, start) in [
        ("kayles", 12, 71),
        ("0.4", 34, 54),
        ("subtraction:2,3,7", 5, 0),
        ("0.156", 349, 3479),
        ("0.644", 442, 3256),
        ("0.127", 4, 46_578),
        ("0.16", 149_459, 105_351),
        ("0.56", 144, 326_640),
    ] {
        let found = sequence(code, None);
        assert_eq!(found.period(), Some(Period { start, length }), "{code}");
        assert_eq!(checked_period(&proof(&found)), Ok(Period { start, length }), "{code}");
    }
}

#[test]
fn a_period_is_given_with_the_heap_that_proves_it_and_no_sooner() {
    assert_eq!(sequence("kayles", Some(166)).period(), None);
    assert_eq!(sequence("kayles", Some(167)).period(), Some(Period { start: 71, length: 12 }));
    // The values begin 0, 0, 0, 1.
    assert_eq!(sequence("0.4", Some(2)).period(), None);
}

#[test]
fn a_code_without_a_test_stops_with_its_first_values() {
    for code in ["nim", "8!.0"] {
        let job = Job::default();
        let mut found = Sequence::new(code.parse().unwrap(), &job);
        assert!(matches!(found.extend(None, None, &job), Err(Stop::Limit(_))));
        assert!(found.period().is_none() && found.value(100).is_some());
    }
}

#[test]
fn huge_heaps_have_their_winning_moves() {
    let kayles = sequence("kayles", None);
    let heaps = [1_000_000_000_000_000, 999_999_999_999_999];
    let (value, found) = winning_moves(&kayles, &heaps, &Job::default()).unwrap();
    assert_eq!(value, 1 ^ 8);
    assert!(!found.moves.is_empty());
    for Move { heap, leaves } in found.moves {
        let after = leaves.iter().fold(0, |sum, &part| sum ^ kayles.value(part).unwrap());
        assert_eq!(after ^ kayles.value(heap).unwrap(), value);
    }
}

#[test]
fn a_checkpoint_gives_the_same_values() {
    let folder = tempfile::tempdir().unwrap();
    let job = Job::default();
    for (code, stops) in [
        ("0.354", [700, 9000, 40, 20_000]),
        ("0.3F", [10, 90, 40, 200]),
        ("4.[37]", [10, 90, 40, 200]),
    ] {
        for last in stops {
            let checkpoint =
                Checkpoint::open(&folder.path().join(code), code, Duration::ZERO).unwrap();
            let mut resumed = Sequence::new(code.parse().unwrap(), &job);
            resumed.extend(Some(last as u64), Some(&checkpoint), &job).unwrap();
            assert!(checkpoint.has_progress());
            assert_eq!(resumed.computed(), last as u64 + 1);
            assert_eq!(values(&resumed, last + 1), values(&sequence(code, Some(last)), last + 1));
        }
    }
}

/// A proof with a sound checksum, whatever it claims.
fn forged(fields: &[(&str, &str)], values: &[u32], preperiod: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = DocumentWriter::new(&mut bytes, "heaps-proof", 1).unwrap();
    writer.field("period", values.len() - preperiod).unwrap();
    writer.field("preperiod", preperiod).unwrap();
    for (key, value) in fields {
        writer.field(key, value).unwrap();
    }
    for row in values.chunks(1000) {
        writer.row(&row.iter().map(|value| format!("{value} ")).collect::<String>()).unwrap();
    }
    writer.finish().unwrap();
    bytes
}

fn refusal(proof: &[u8]) -> String {
    checked_period(proof).unwrap_err().to_string()
}

#[test]
fn a_wrong_value_is_refused_at_its_heap() {
    let right = values(&sequence("0.16", None), 105_351 + 149_459);
    let fields = [("code", "0.16"), ("mask", "30")];
    assert!(checked_period(&forged(&fields, &right, 105_351)).is_ok());
    // Common values above and below the right one, and a rare one. The last heaps are far from any rare heap.
    for heap in [5, 300, 70_001, 200_000] {
        for wrong in [2, 3, 4, 9, 16, 6].into_iter().filter(|&wrong| wrong != right[heap]) {
            let mut changed = right.clone();
            changed[heap] = wrong;
            let refusal = refusal(&forged(&fields, &changed, 105_351));
            let blamed: usize = refusal.split(' ').nth(1).unwrap().parse().unwrap();
            assert!((heap..heap + 128).contains(&blamed), "{heap}, {wrong}: {refusal}");
        }
    }
}

#[test]
fn a_false_or_loose_claim_is_refused() {
    let kayles = values(&sequence("kayles", None), 100);
    let code = [("code", "0.77")];
    for (proof, cause) in [
        (forged(&code, &kayles[..84], 72), "begins before"),
        (forged(&code, &kayles[..95], 71), "shorter period 12"),
        (forged(&code, &kayles[..70], 58), "heap 70"),
        (forged(&[("code", "0.4")], &[0], 0), "heap 3"),
        (forged(&[("code", "0.[3]")], &[0], 0), "none whose period"),
        (forged(&[("code", "8!.0")], &[0], 0), "two unequal parts"),
        (forged(&[("code", "2.0")], &[0], 0), "never ends"),
        (forged(&[("code", "0.8"), ("mask", "1")], &[0], 0), "two heaps at most"),
        (forged(&[code[0], ("mask", "1"), ("swapped", "0")], &kayles[..83], 71), "does not swap"),
        (forged(&[code[0], ("saltus", "1")], &kayles[..83], 71), "does not know"),
    ] {
        assert!(refusal(&proof).contains(cause), "{cause}: {}", refusal(&proof));
    }
}
