//! What other shogi programs write: records, variants.ini and USI commands.

use std::sync::{Arc, LazyLock};

use hissho::Job;
use hissho::shogi::{Table, UsiEngine, Variant, read_record};

use crate::files::{file, fixture};
use crate::{Reader, texts};

static TABLE: LazyLock<Arc<Table>> = LazyLock::new(|| {
    Arc::new(Table::open(fixture("shogi-1.table"), &Job::default()).expect("it is sound"))
});

static VARIANTS: LazyLock<[Variant; 3]> = LazyLock::new(|| {
    ["minishogi", "dobutsu", "kyoto"].map(|name| Variant::load(name).expect("it is built in"))
});

pub(crate) const RECORD: Reader = Reader {
    name: "record",
    examples: || {
        texts(&[
            "#KIF version=2.0 encoding=UTF-8\n後手の持駒：なし\n+---------+\n| ・v銀v玉|一\n| ・ ・ ・|二\n\
             | 玉 ・ ・|三\n+---------+\n先手の持駒：銀\n先手：A\n手数----指手--\n1 ２二銀打 ( 0:02/00:00:02)\n\
             *注\n2 同　銀(21)\n3 投了\n変化：2手\n2 同　玉(11)",
            "手合割：どうぶつしょうぎ\n1 ２二ひよこ(23)\n2 同　ぞう(11)",
            "手合割：京都将棋\n1 ３四金成(25)",
            "V2.2\nN+A\nP1 * -GI-OU\nP2 *  *  *\nP3+OU *  *\nP+00AL\n+\n+0022GI,T2\n-2122GI\n%TORYO",
            "PI11OU\nP-13OU\n-\n",
            "position fen 1sk/3/K2[S] w - - 0 1 moves S@b2",
            "rkb/1p1/1P1/BKR b - 1 moves 2c2b 1a2b P*1c resign",
        ])
    },
    read: |input, job| {
        let text = read_record(file(input)?, job)?;
        let mut is_read = false;
        for variant in &*VARIANTS {
            let Ok(position) = variant.position(&text) else { continue };
            if let Ok(kif) = position.kif(&[""; 0]) {
                assert_eq!(variant.position(&kif).expect("it reads back"), position);
            }
            is_read = true;
        }
        match TABLE.review(&text, job) {
            Ok(review) => {
                let again = TABLE.review(&review.kif(), &Job::default()).expect("it reads back");
                assert_eq!(again.moves, review.moves);
                Ok(())
            }
            Err(_) if is_read => Ok(()),
            Err(error) => Err(error),
        }
    },
};

pub(crate) const VARIANTS_INI: Reader = Reader {
    name: "variants-ini",
    examples: || {
        texts(&[
            "[a:minishogi]\nmaxRank = 3\nmaxFile = c\npromotionRank = 3\nstartFen = 1pk/3/KP1[-] w 0 1",
            "[b:dobutsu]\ncustomPiece1 = g:fsWbBfhN\n[a:b]\npromotedPieceType = g:e c:-\nflagRegionWhite = a4 b4 c4",
            "[a:micro]\nking = k:WfF\nstartFen = k3/p3/4/3P/3K[Bb] b 0 1\nnFoldValue = draw",
        ])
    },
    read: |input, job| {
        let text = String::from_utf8_lossy(input);
        let variant = Variant::parse(&text).or_else(|_| Variant::parse_section(&text, "a"))?;
        assert_eq!(Variant::parse(&variant.to_string()).expect("it reads back"), variant);
        variant.perft("startpos", 2, job).map(drop)
    },
};

pub(crate) const USI: Reader = Reader {
    name: "usi",
    examples: || {
        texts(&[
            "usi\nsetoption name MultiPV value 3\nisready\nposition startpos moves 2c2b\ngo ponder\nponderhit",
            "position sfen 2k/3/1S1 b S 1\ngo mate 20\ngo infinite searchmoves 2c2b\ngameover win",
        ])
    },
    read: |input, job| {
        let mut engine = UsiEngine::new(Arc::clone(&TABLE));
        for command in String::from_utf8_lossy(input).lines() {
            let replies = engine.respond(command, job).expect("a sound table answers anything");
            assert!(replies.iter().all(|reply| !reply.contains(['\r', '\n'])), "{replies:?}");
        }
        Ok(())
    },
};
