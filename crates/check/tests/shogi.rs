//! The checker against a tiny table, whose probes can be made to slip.
//!
//! The game is two bare kings on a 4x4 board, and taking the king wins. A king can always keep its
//! distance, so every stored position is a draw.

use hissho_check::shogi::{self, Counts, Ledger, Listed, Moves, Rules, Table, Value};
use hissho_check::{Checked, Refusal};
use hissho_job::Job;

const RULES: &str = "
start = 'k3/4/4/3K b - 1'
promotion_ranks = 0
must_promote = false
drops = true
win = 'capture'
try_rule = false
stuck_pieces = false
doubled_pawns = false
pawn_drop_mate = true
pieces.K = { royal = true, pawn = false, steps = [], slides = [] }
";

/// Of the 16 × 15 ways to place the kings, they touch in 84.
const STORED_POSITIONS: u64 = 156;

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    None,
    OmitsTheCapture,
    OmitsAQuietMove,
    MisjudgesEndings,
    DiffersFromWhatIsStored,
}

fn touch(one: u8, other: u8) -> bool {
    one != other && (one / 4).abs_diff(other / 4) <= 1 && (one % 4).abs_diff(other % 4) <= 1
}

impl Table for Slip {
    fn stored_value(&self, _: &[Listed], _: &[u8]) -> Result<Value, Refusal> {
        Ok(Value::Draw)
    }

    fn probe(
        &self,
        pieces: &[Listed],
        _: &[u8],
        _: &[u8],
        moves: &mut Moves,
    ) -> Result<Value, Refusal> {
        let &[(own, ..), (other, ..)] = pieces else { panic!("there are only two kings") };
        for to in (0..16).filter(|&to| touch(own, to)) {
            let is_omitted = match self {
                Self::OmitsTheCapture => to == other,
                Self::OmitsAQuietMove => to == 0 && !touch(own, other),
                _ => false,
            };
            if !is_omitted {
                moves.plain[0] |= 1 << to;
            }
        }
        Ok(match (self, touch(own, other)) {
            (Self::MisjudgesEndings, true) => Value::Win(3),
            (Self::DiffersFromWhatIsStored, false) => Value::Loss(2),
            (_, true) => Value::Win(1),
            (_, false) => Value::Draw,
        })
    }
}

fn check(slip: Slip) -> Result<Checked, Refusal> {
    let stated = Counts { draws: STORED_POSITIONS, ..Counts::default() };
    let rules = Rules::parse(RULES).unwrap();
    let ledger = Ledger::new(&rules, &stated, None);
    shogi::check_plain(&ledger, &slip, &Job::with_threads(1))?;
    ledger.conclusion()
}

#[test]
fn a_sound_table_passes_with_its_endings() {
    assert!(check(Slip::None).unwrap().claim.contains("all 156 positions and 84 endings"));
}

#[test]
fn a_slip_in_what_a_probe_answers_is_found() {
    let cases = [
        (Slip::OmitsTheCapture, "does not list exactly the legal moves"),
        (Slip::OmitsAQuietMove, "does not list exactly the legal moves"),
        (Slip::MisjudgesEndings, "but the rules give Win(1)"),
        (Slip::DiffersFromWhatIsStored, "but it stores Draw"),
    ];
    for (slip, reason) in cases {
        let refusal = check(slip).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}
