//! Tic-tac-toe: play reaches 5,478 positions, and the start is a draw.

use hissho::own::{self, Ending, Game, Indexed, Outcome, Table};

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421];

struct TicTacToe;

impl Game for TicTacToe {
    /// The squares of the player to move, and those of the other.
    type Position = (u16, u16);

    fn start(&self) -> (u16, u16) {
        (0, 0)
    }

    fn moves(&self, &(mine, theirs): &(u16, u16)) -> impl IntoIterator<Item = (u16, u16)> {
        let empty = (0..9).map(|square| 1 << square).filter(move |bit| (mine | theirs) & bit == 0);
        empty.map(move |bit| (theirs, mine | bit))
    }

    fn ending(&self, &(mine, theirs): &(u16, u16)) -> Option<Ending> {
        if LINES.iter().any(|line| line & !theirs == 0) {
            return Some(Ending::Loss);
        }
        (mine | theirs == 0o777).then_some(Ending::Draw)
    }
}

/// Only a table file, or a game too large to list, needs this.
impl Indexed for TicTacToe {
    fn name(&self) -> String {
        "tic-tac-toe".to_owned()
    }

    fn indexes(&self) -> u64 {
        1 << 18
    }

    fn index(&self, &(mine, theirs): &(u16, u16)) -> u64 {
        u64::from(mine) << 9 | u64::from(theirs)
    }

    fn position(&self, index: u64) -> Option<(u16, u16)> {
        let mine = (index >> 9) as u16;
        let theirs = index as u16 & 0o777;
        (mine & theirs == 0).then_some((mine, theirs))
    }
}

pub(crate) fn main() -> hissho::Result<()> {
    let job = hissho::Job::default();
    let solution = own::solve(&TicTacToe, &job)?;
    let summary = solution.summary();
    println!("{} positions; the start is a {}.", summary.positions, summary.start);
    assert_eq!((summary.positions, summary.start), (5478, Outcome::Draw));

    let folder = tempfile::tempdir()?;
    let path = folder.path().join("tic-tac-toe.table");
    own::solve_indexed(&TicTacToe, &path, &job)?;
    let table = Table::open(TicTacToe, &path)?;
    for (position, outcome) in solution.positions() {
        assert_eq!(table.outcome(position)?, outcome);
    }
    println!("An edge in reply to the centre: {}.", table.outcome(&(0o020, 0o002))?);
    Ok(())
}
