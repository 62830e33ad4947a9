//! The values that Turning Tiles can show.

use hissho::cgt::{CensusOptions, Position, Session, Witness};
use hissho::operations::{CgtConstruct, Operation};
use hissho::{ErrorKind, Job, Result};
use hissho_text::grouped;

use super::boards::Shape;
use crate::claim::Claim;
use crate::evidence::Extent::{Proved, Tested};
use crate::evidence::{Evidence, listed};
use crate::paper;
use crate::trial::Trial;

fn with_green() -> CensusOptions {
    let mut options = CensusOptions::default();
    options.green = true;
    options
}

fn board(witness: &Witness) -> [&str; 3] {
    ["tiles", &witness.position, &witness.value]
}

/// Has the checker confirm the value of each board. Their proofs are numbered from 1.
fn prove_values<'a>(
    name: &str,
    boards: impl IntoIterator<Item = &'a Witness>,
    trial: &mut Trial<'_>,
) -> Result<()> {
    for (number, witness) in (1..).zip(boards) {
        trial.prove_value(&format!("{name}-{number}"), board(witness))?;
    }
    Ok(())
}

/// As Hissho writes them.
fn spelled(values: &[&str], session: &mut Session, job: &Job) -> Result<Vec<String>> {
    values.iter().map(|value| Ok(session.eval(value, job)?.value.to_string())).collect()
}

pub(super) const SIMPLE_VALUES: Claim = Claim {
    id: "tiles-simple-values",
    papers: &[paper::TURNING_TILES],
    place: "Figure 2",
    text: "There are boards for 1, *, *2, +-1, 1/2, 1/4, 1/8, up, tiny 1 and tiny 2.",
    reading: Some(
        "Our copy lacks the figure, so a smallest board is sought for each. The token's tile counts.",
    ),
    commands: &["hissho cgt find 1/8", "hissho cgt analyze tiles 'LoRL.|.LRRL'"],
    check: simple_values,
};

fn simple_values(trial: &mut Trial<'_>) -> Result<Evidence> {
    const MOST_TILES: usize = 10;
    let job = trial.job;
    let mut session = Session::new(job)?;
    let mut boards = Vec::new();
    let values = ["1", "*", "*2", "+-1", "1/2", "1/4", "1/8", "^", "Tiny(1)", "Tiny(2)"];
    for value in values {
        let witness = session.find(value, MOST_TILES, &CensusOptions::default(), job)?;
        if Position::new("tiles", &witness.position)?.value(job)? == session.value(value, job)? {
            boards.push(witness);
        }
    }
    let sizes = listed(boards.iter().map(|board| format!("{} for {}", board.tiles, board.value)));
    let found = format!(
        "{} of the {} have a board. The fewest tiles are {sizes}.",
        boards.len(),
        values.len()
    );
    prove_values("simple-value", &boards, trial)?;
    let how =
        "The checker confirms each board's value. That none is smaller rests on exhaustive search.";
    Evidence::of(boards.len() == values.len(), found, Proved(how.into()))
        .with_boards("A smallest board for each value.", boards.iter().map(board))
}

pub(super) const UNIVERSAL: Claim = Claim {
    id: "tiles-universal",
    papers: &[paper::TURNING_TILES],
    place: "Theorem 6",
    text: "Every value has a board of Turning Tiles with one token.",
    reading: Some(
        "Our copy lacks Figures 3 and 4. The plan is the paper's; the geometry and the lengths are ours.",
    ),
    commands: &[
        "hissho cgt construct '^*' --check --proof board.proof",
        "hissho verify board.proof",
    ],
    check: universal,
};

fn universal(trial: &mut Trial<'_>) -> Result<Evidence> {
    const DRAWN: &str = "^*";
    let job = trial.job;
    let mut session = Session::new(trial.job)?;
    let mut values = session.born_by(2, job)?;
    for (number, value) in (1..).zip(&values) {
        let mut request = CgtConstruct::default();
        request.value.clone_from(value);
        trial.value_proof(&format!("universal-{number}"), value, |path| {
            request.proof = Some(path.into());
            request.run(job).map(drop)
        })?;
    }
    let stride = trial.bound(12, 1);
    let day_3 = session.born_by(3, job)?;
    values.extend(day_3[values.len()..].iter().step_by(stride).cloned());
    let mut wrong = Vec::new();
    let mut largest = 0;
    for value in &values {
        // Boards have few positions in common, so each gets a table of its own.
        let mut session = Session::new(job)?;
        let board = session.construct(value, "tiles", job)?;
        largest = largest.max(board.tiles);
        match session.check(&board, job) {
            Err(error) if error.kind() == ErrorKind::Invalid => wrong.push(value),
            checked => checked?,
        }
    }
    let [right, built, all] =
        [values.len() - wrong.len(), values.len(), day_3.len()].map(|count| grouped(count as u64));
    let found = format!(
        "{right} of {built} boards have the value that they were built for. The largest has {largest} tiles."
    );
    let extent = format!(
        "On {built} of the {all} values born by day 3, by an evaluator that knows nothing of the construction. The checker confirms the boards of day 2."
    );
    let caption = "The board for ^* = {0,*|0}. Left's tiles are dark, and the options' own boards pale. As in \
                   the paper, A is the first slide, B the opponent's reward for a stop anywhere but a \
                   connection point K, C the threat there, and D the forced answer. The reply runs up M \
                   to the recursion point P, and E punishes a stop on the way.";
    Ok(Evidence::of(wrong.is_empty(), found, Tested(extent))
        .with_picture(caption, session.draw_construction(DRAWN, job)?))
}

pub(super) const PENTOMINO: Claim = Claim {
    id: "green-pentomino",
    papers: &[paper::GREEN_TILES],
    place: "Theorem 6, Figure 2",
    text: "With green tiles, the L pentomino gives all 22 values born by day 2.",
    reading: Some(
        "The token stands on one of the five tiles, which need not be the same one each time.",
    ),
    commands: &["hissho cgt census --shape '####|#...' --green"],
    check: pentomino,
};

fn pentomino(trial: &mut Trial<'_>) -> Result<Evidence> {
    let job = trial.job;
    let mut session = Session::new(job)?;
    let day_2 = session.born_by(2, job)?;
    let mut boards_on = |shape: &str| -> Result<Vec<Witness>> {
        let witnesses = session.census_of_shape(shape, &with_green(), job)?.witnesses;
        Ok(witnesses.into_iter().filter(|witness| day_2.contains(&witness.value)).collect())
    };
    let boards = boards_on("####|#...")?;
    let mut counts = Vec::new();
    for shape in Shape::all(5).into_iter().filter(Shape::is_first_image) {
        counts.push(boards_on(&shape.text())?.len());
    }
    counts.sort_unstable_by(|one, other| other.cmp(one));
    let found = format!(
        "It gives {} of them. The {} pentominoes give {}.",
        boards.len(),
        counts.len(),
        listed(&counts)
    );
    prove_values("pentomino", &boards, trial)?;
    let how = "The checker confirms each board's value. For the counts, every colouring was evaluated, with the token on each tile.";
    Evidence::of(boards.len() == day_2.len(), found, Proved(how.into()))
        .with_boards("The values of day 2 on the L pentomino.", boards.iter().map(board))
}

pub(super) const FOUR_TILES: Claim = Claim {
    id: "green-four-tiles",
    papers: &[paper::GREEN_TILES],
    place: "Section 1.1, Figure 3",
    text: "At most four tiles give every value of day 2 but {1|*}, {*|-1}, {1|0,*} and {0,*|-1}, and \
           from day 3 they give 3, 2*, 1*2, *3, -1*2, -2*, -3 and +-(1*).",
    reading: Some("The token's tile counts, as on the pentomino."),
    commands: &["hissho cgt census --max-tiles 4 --green", "hissho cgt find '+-(1*)' --green"],
    check: four_tiles,
};

fn four_tiles(trial: &mut Trial<'_>) -> Result<Evidence> {
    const MOST_TILES: usize = 8;
    let job = trial.job;
    let mut session = Session::new(job)?;
    let missing = spelled(&["{1|*}", "{*|-1}", "{1|0,*}", "{0,*|-1}"], &mut session, job)?;
    let mut stated = session.born_by(2, job)?;
    stated.retain(|value| !missing.contains(value));
    stated.extend(spelled(
        &["3", "2*", "1*2", "*3", "-1*2", "-2*", "-3", "+-(1*)"],
        &mut session,
        job,
    )?);

    let boards = session.census(4, &with_green(), job)?.witnesses;
    let occurring = Vec::from_iter(boards.iter().map(|board| board.value.clone()));
    let unlisted = Vec::from_iter(occurring.iter().filter(|value| !stated.contains(value)));
    let absent = stated.iter().filter(|value| !occurring.contains(value));
    let larger = absent
        .map(|value| session.find(value, MOST_TILES, &with_green(), job))
        .collect::<Result<Vec<_>>>()?;
    let found = format!(
        "{} values occur, where the paper has {}. Listed but absent: {}. Present but not listed: {}.",
        boards.len(),
        stated.len(),
        listed(
            larger.iter().map(|board| format!("{} (it takes {} tiles)", board.value, board.tiles))
        ),
        listed(&unlisted)
    );
    prove_values("four-tiles", boards.iter().chain(&larger), trial)?;
    let how = "The checker confirms each board's value. That no other occurs rests on evaluating every connected board with one token.";
    Evidence::of(larger.is_empty() && unlisted.is_empty(), found, Proved(how.into()))
        .with_boards(
            "A smallest board for each value that four tiles give.",
            boards.iter().map(board),
        )?
        .with_boards("The smallest boards for the values that take more.", larger.iter().map(board))
}
