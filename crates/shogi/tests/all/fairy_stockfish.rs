//! Move lists along random games, held to those of Fairy-Stockfish.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use rand_core::RngCore;

use crate::rules;

const GAMES: usize = 30;
const PLIES: usize = 80;
/// Fairy-Stockfish's own Dobutsu keeps the lion out of check, and lets a chick stay one.
const SETTINGS: &str = "
[animals:dobutsu]
king = -
commoner = l
flagPiece = -
extinctionValue = loss
extinctionPieceTypes = l
mandatoryPiecePromotion = true
[golden:minishogi]
kingType = g
[lances:shogi]
maxRank = 7
maxFile = f
promotionRank = 6
startFen = lnsknl/6/pp2pp/6/PP2PP/6/LNKSNL[] w 0 1
";
const KING_MOVES_AS_GOLD: &str = "
start = 'rbsgk/4p/5/P4/KGSBR b - 1'
promotion_ranks = 1
pieces.K = { royal = true, steps = [[-1, 1], [0, 1], [1, 1], [-1, 0], [1, 0], [0, -1]] }
";

#[test]
#[ignore = "needs the program that FAIRY_STOCKFISH names; scripts/test provides it"]
fn move_lists_agree() {
    // Fairy-Stockfish's name for each variant, and ours.
    let variants = [
        ("minishogi", "minishogi"),
        ("animals", "dobutsu"),
        ("judkins", "judkins"),
        ("gorogoro", "gorogoro"),
        ("micro", "micro"),
        ("kyotoshogi", "kyoto"),
        ("golden", KING_MOVES_AS_GOLD),
        ("lances", "start = 'lnsknl/6/pp2pp/6/PP2PP/6/LNKSNL b - 1'\npromotion_ranks = 2"),
    ];
    let settings = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&settings, SETTINGS).unwrap();
    let program = std::env::var("FAIRY_STOCKFISH").unwrap();
    let mut peer =
        Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = peer.stdin.take().unwrap();
    let mut output = BufReader::new(peer.stdout.take().unwrap()).lines();
    writeln!(input, "usi\nsetoption name VariantPath value {}", settings.path().display()).unwrap();
    let mut their_moves = |commands: &str| -> BTreeSet<String> {
        writeln!(input, "{commands}\ngo perft 1").unwrap();
        let lines = output
            .by_ref()
            .map(Result::unwrap)
            .take_while(|line| !line.starts_with("Nodes searched"));
        lines.filter_map(|line| Some(line.strip_suffix(": 1")?.to_owned())).collect()
    };
    let mut random = rand_pcg::Pcg64::new(1, 1);
    let mut compared = 0;
    for (name, our_variant) in variants {
        let rules = rules(our_variant);
        let start = rules.start().sfen(&rules);
        let first_moves =
            their_moves(&format!("setoption name UCI_Variant value {name}\nposition startpos"));
        assert_eq!(first_moves, their_moves(&format!("position sfen {start}")), "{name}");
        for _ in 0..GAMES {
            let mut position = *rules.start();
            for _ in 0..PLIES {
                let moves = position.moves(&rules);
                let sfen = position.sfen(&rules);
                // Fairy-Stockfish knows the end of Dobutsu by other rules.
                if moves.is_empty() && name == "animals" {
                    break;
                }
                let ours: BTreeSet<String> =
                    moves.iter().map(|(played, _)| played.usi(&rules)).collect();
                let mut theirs = their_moves(&format!("position sfen {sfen}"));
                // Fairy-Stockfish lists a pawn drop that mates, and lets it lose.
                theirs.retain(|usi| {
                    ours.contains(usi)
                        || !usi.starts_with("P*")
                        || !their_moves(&format!("position sfen {sfen} moves {usi}")).is_empty()
                });
                assert_eq!(ours, theirs, "{name} {sfen}");
                compared += ours.len();
                let Some(choice) = random.next_u64().checked_rem(moves.len() as u64) else { break };
                position = moves[choice as usize].1;
            }
        }
    }
    writeln!(input, "quit").unwrap();
    assert!(peer.wait().unwrap().success() && compared > 50_000, "{compared}");
}
