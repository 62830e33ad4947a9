//! The moves of each ruleset, against lists worked out from its rules.

use std::collections::BTreeSet;

use super::Random;
use super::trees::options;
use crate::cgt::player::Player;
use crate::cgt::rulesets::named;

#[test]
fn the_options_of_each_player() {
    let cases = [
        ("tiles", "RoLGR|_G_._", "R.oGR|_G_._ R..oR|_G_._ R.LGR|_o_._", "o.LGR|_G_._ R.LGR|_o_._"),
        ("lattice", "+DoL+D+R+", "+D.LoR+R+", ""),
        ("lattice", "+RoL+L+Do", "+R.LoL+Do +R.L.LoRo", "oR.L+L+Do"),
        ("lattice-original", "oD+L+D+", ".DoL+D+ .D.LoD+", ".DoL+D+"),
        ("door", "+lol+L+r+", "+l.loL+r+ +l.l.Lor+", "ol.l+L+r+"),
        ("door", "+|r|o|r|+", "o|r|.|r|+", "+|r|.|r|o"),
        ("konane", ".xo.o.x.", "...xo.x. .....xx.", "o...o.x."),
        ("domineering", "..#|._.", "#.#|#_.", "###|._."),
        ("cram", "..#|._.", "#.#|#_. ###|._.", "#.#|#_. ###|._."),
        ("amazons", "x..o", "#x.o .x#o .#xo #.xo", "x.o# x#o. xo#. xo.#"),
        ("amazons", "x#|#.", "##|#x", ""),
        (
            "clobber",
            "xo|ox|x.",
            ".x|ox|x. .o|xx|x. xx|o.|x. xo|x.|x. xo|xx|..",
            "o.|ox|x. x.|oo|x. oo|.x|x. xo|.o|x. xo|.x|o.",
        ),
        ("nogo", ".x.o.", "xx.o. .xxo.", ".xoo. .x.oo"),
        ("nogo", "x..o.", "xx.o. x.xo.", "x.oo. x..oo"),
        ("toads-and-frogs", "tf.tt.f", ".fttt.f tf.t.tf", "tf.ttf."),
        ("toppling-dominoes", "lre.r", ".re.r ....r lr..r", "..e.r l...r ....r lr..r lre.."),
        ("col", "x..|#.o", "x.x|#.o x..|#xo", "xo.|#.o"),
        ("snort", "x..|#.o", "xx.|#.o", "x.o|#.o x..|#oo"),
        ("col", "L.R;0-1,1-2", "#RR;0-1,1-2 ##R;0-1,1-2", "L##;0-1,1-2 LL#;0-1,1-2"),
        ("snort", "L.R;0-1,1-2", "#LR;0-1,1-2 L##;0-1,1-2", "##R;0-1,1-2 LR#;0-1,1-2"),
        ("hackenbush", "lre.r", "....r lr..r", "l...r lr..r lre.."),
        ("hackenbush", "0-1l,1-2r,2-2e", "0 0-1l,1-2r", "0-1l 0-1l,1-2r"),
        ("fission", "#..|.x.|..x", "#x.|...|.xx", "#..|x.x|..x"),
        ("partizan-subtraction", "1,3;2,7;6", "1,3;2,7;5 1,3;2,7;3", "1,3;2,7;4"),
    ];
    for (name, position, lefts, rights) in cases {
        let ruleset = named(name).unwrap();
        let grid = ruleset.read(position).unwrap();
        for player in Player::BOTH {
            let found = options(ruleset, &grid, player);
            let found =
                BTreeSet::from_iter(found.iter().map(|grid| grid.to_string().replace(' ', ",")));
            let expected = player.pick(lefts, rights).split_whitespace().map(String::from);
            assert_eq!(found, BTreeSet::from_iter(expected), "{player} in {name} {position}");
        }
    }
}

#[test]
fn a_move_of_nogo_is_any_stone_that_leaves_the_board_legal() {
    let nogo = named("nogo").unwrap();
    let mut random = Random::new();
    for _ in 0..2000 {
        let grid = random.position(nogo);
        for player in Player::BOTH {
            let empty = grid.cells().filter(|&cell| grid.at(cell) == b'.');
            let placed = empty.map(|cell| grid.with(&[(cell, player.stone())]));
            let legal = Vec::from_iter(placed.filter(|after| nogo.is_legal(after)));
            assert_eq!(options(nogo, &grid, player), legal, "{player} in {grid}");
        }
    }
}
