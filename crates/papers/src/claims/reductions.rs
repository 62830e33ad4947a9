//! From Turning Tiles to Go on Lattice and Beyond the Door.

use std::collections::HashSet;

use hissho::Result;
use hissho::cgt::{self, Position, Value};
use hissho_text::grouped;

use super::boards;
use crate::claim::Claim;
use crate::evidence::Extent::{Proved, Tested};
use crate::evidence::{Evidence, Verdict};
use crate::paper;
use crate::trial::Trial;

/// The image of a board in another ruleset, with the values of both.
struct Image {
    before: Value,
    after: Value,
    image: String,
}

/// Compares the game trees of all small boards with their images in `ruleset`.
fn keeps_trees(ruleset: &str, most_tiles: usize, trial: &mut Trial<'_>) -> Result<Evidence> {
    const DRAWN: &str = "LoRL|.LR.";
    let job = trial.job;
    let boards = boards::all(most_tiles);
    let mut changed = Vec::new();
    for board in &boards {
        if cgt::first_difference(board, ruleset, job)?.is_some() {
            changed.push(board.as_str());
        }
    }
    let mut found = format!(
        "The game tree changes for {} of {} boards.",
        grouped(changed.len() as u64),
        grouped(boards.len() as u64)
    );
    let image_of = |board: &str| -> Result<Image> {
        let image = cgt::reduce(board, ruleset)?;
        let before = Position::new("tiles", board)?.value(job)?;
        let after = Position::new(ruleset, &image)?.value(job)?;
        Ok(Image { before, after, image })
    };
    let mut drawn = DRAWN;
    for &board in &changed {
        let Image { before, after, image } = image_of(board)?;
        if before != after {
            found += &format!(
                " A smallest that changes its value is {board}, which is {before}, while its image {image} is {after}."
            );
            drawn = board;
            break;
        }
    }
    let extent = if changed.is_empty() {
        Tested(format!(
            "On every connected board with one token and at most {most_tiles} tiles, move by move."
        ))
    } else {
        Proved(format!(
            "By counterexample, among all connected boards with one token and at most {most_tiles} tiles. The checker confirms both values."
        ))
    };
    let Image { before, after, image } = image_of(drawn)?;
    let pair = [["tiles", drawn, &before.to_string()], [ruleset, &image, &after.to_string()]];
    trial.prove_value(&format!("{ruleset}-board"), pair[0])?;
    trial.prove_value(&format!("{ruleset}-image"), pair[1])?;
    Evidence::of(changed.is_empty(), found, extent)
        .with_boards("A board and its image, with their values.", pair)
}

pub(super) const ORIGINAL_LATTICE: Claim = Claim {
    id: "lattice-original-reduction",
    papers: &[paper::TURNING_TILES],
    place: "Theorem 7, Figure 6",
    text: "The reduction to Go on Lattice keeps the game tree. The author corrected this in the sequel.",
    reading: Some(
        "An edge at the token has the colour of the tile beyond it, as the sequel explains.",
    ),
    commands: &["hissho cgt reduce LoRL --to lattice-original --compare"],
    check: |trial| keeps_trees("lattice-original", 4, trial),
};

pub(super) const LATTICE: Claim = Claim {
    id: "lattice-reduction",
    papers: &[paper::GREEN_TILES],
    place: "Section 2.1",
    text: "With the corrected rules of Go on Lattice, the reduction keeps the game tree.",
    reading: None,
    commands: &["hissho cgt reduce 'LoRL|.LR.' --to lattice --compare"],
    check: |trial| keeps_trees("lattice", trial.bound(6, 7), trial),
};

pub(super) const DOOR: Claim = Claim {
    id: "door-reduction",
    papers: &[paper::GREEN_TILES],
    place: "Theorem 7, Figure 6",
    text: "The reduction to Beyond the Door keeps the game tree.",
    reading: Some(
        "Black tiles become closed rooms, and a room closes once the token has been in it.",
    ),
    commands: &["hissho cgt reduce 'LoRL|.LR.' --to door --compare"],
    check: |trial| keeps_trees("door", trial.bound(6, 7), trial),
};

pub(super) const DOOR_NOT_REVERSIBLE: Claim = Claim {
    id: "door-not-reversible",
    papers: &[paper::GREEN_TILES],
    place: "Section 2.2, Figure 7",
    text: "Some positions of Beyond the Door come from no board of Turning Tiles by the reduction.",
    reading: Some(
        "Our copy lacks the figure. A door's far face may never be seen, so only a strong example counts: a \
         position whose value no board has with the same tiles and the token in the same place.",
    ),
    commands: &["hissho cgt analyze door 'oL+|L.R|+R+'"],
    check: door_not_reversible,
};

fn door_not_reversible(trial: &mut Trial<'_>) -> Result<Evidence> {
    const MOST_ROOMS: usize = 5;
    let job = trial.job;
    for pattern in boards::with_a_token(MOST_ROOMS) {
        let boards = boards::fillings(&pattern, '#', "LR");
        let values = boards.iter().map(|board| Position::new("tiles", board)?.value(job));
        let values = values.collect::<Result<HashSet<_>>>()?;
        let blank_doors = cgt::reduce(&boards[0], "door")?.replace('L', "#");
        for position in boards::fillings(&blank_doors, '#', "LRlr") {
            let value = Position::new("door", &position)?.value(job)?;
            if !values.contains(&value) {
                let found = format!(
                    "{position} is {value}, and none of the {} boards of its shape is.",
                    boards.len()
                );
                trial.prove_value("door-example", ["door", &position, &value.to_string()])?;
                for (number, board) in (1..).zip(&boards) {
                    let value = Position::new("tiles", board)?.value(job)?.to_string();
                    trial.prove_value(&format!("door-rival-{number}"), ["tiles", board, &value])?;
                }
                let how = "By example, with all those values confirmed by the checker. No position with fewer rooms is one.";
                return Evidence::of(true, found, Proved(how.into())).with_boards(
                    "Left enters one room from one side, and Right from another.",
                    [["door", &position, &value.to_string()]],
                );
            }
        }
    }
    let extent =
        Tested(format!("On every position with one token and at most {MOST_ROOMS} rooms."));
    Ok(Evidence::new(Verdict::Undecided, "No example.".into(), extent))
}
