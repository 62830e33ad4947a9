//! What people type as an argument.

use std::sync::LazyLock;
use std::time::Duration;

use hissho::cgt::{self, Session};
use hissho::operations::{CgtHeaps, CgtTable, Operation, PuyoPuzzle};
use hissho::{ErrorKind, Job, mastermind, puyo, shogi};

use crate::files::fixture;
use crate::{Reader, texts};

pub(crate) const EXPRESSION: Reader = Reader {
    name: "expression",
    examples: || {
        texts(&[
            "{3||2|1} + 1^3*2 - +-1/2",
            "g := {0,*|↓} ; 3*g + ½ - 0.25",
            "cool(heat({4|-1}, 1*), 1/2).Temperature",
            "reduced(tiles(\"LoRL|.G..\")) + atomic_weight(^^*) + birthday(+-{1,{2|0}})",
        ])
    },
    read: |input, job| {
        let value = Session::new(job)?.eval(&String::from_utf8_lossy(input), job)?.value;
        let text = if value.length() < 10_000 { value.to_string() } else { return Ok(()) };
        // Outcomes, comparisons and thermographs are results too, but no games.
        if text.chars().all(|symbol| "0123456789{}|,+-*^v/()".contains(symbol))
            && !text.starts_with('(')
        {
            match Session::new(job)?.eval(&text, job) {
                Ok(again) => assert_eq!(again.value.to_string(), text),
                Err(error) => assert_ne!(error.kind(), ErrorKind::Input, "{text}: {error}"),
            }
        }
        Ok(())
    },
};

/// A heap game's code, and after a space a position, which a second space makes misère.
pub(crate) const HEAPS: Reader = Reader {
    name: "heaps",
    examples: || {
        texts(&[
            "0.77",
            "4!.0 4,5,9 ",
            "0.3003330[3] 20+7",
            "subtraction:2,3,7 99999999",
            "0.3F 9 ",
        ])
    },
    read: |input, job| {
        let text = String::from_utf8_lossy(input);
        let mut words = text.split(' ').map(String::from);
        let mut request = CgtHeaps::default();
        request.code = words.next().unwrap_or_default();
        request.position = words.next();
        request.misere = words.next().is_some();
        let found = request.run(job)?;
        request.code = found.code.clone();
        match request.run(job) {
            Ok(again) => assert_eq!((again.code, again.outcome), (found.code, found.outcome)),
            Err(error) => assert_ne!(error.kind(), ErrorKind::Input, "{}: {error}", found.code),
        }
        Ok(())
    },
};

/// A ruleset's name, a space, and a board.
pub(crate) const BOARD: Reader = Reader {
    name: "board",
    examples: || {
        texts(&[
            "tiles L o R/G,.,l",
            "door oL+|L.R|+R+",
            "lattice oL+",
            "konane xo.|ox.",
            "amazons x.#\r\n..o",
            "clobber xo|ox",
            "domineering ..#|...",
            "toads-and-frogs tt.ff",
            "col x..|.#o",
            "snort L..R;0-1 1-2,2-3",
            "snort DQc",
            "hackenbush lr.e",
            "hackenbush 0-1l 1-2r 2-2e",
            "hackenbush >>graph6<<Bw",
            "fission ...|.x.|..#",
            "partizan-subtraction {1,3};2,3;6",
        ])
    },
    read: |input, job| {
        let text = String::from_utf8_lossy(input);
        let (ruleset, board) = text.split_once(' ').unwrap_or_default();
        if ruleset == "tiles" {
            let _may_be_refused = (cgt::reduce(board, "door"), cgt::reduce(board, "lattice"));
        }
        let mut session = Session::new(job)?;
        let first = session.analyze(ruleset, board, job)?;
        match session.analyze(ruleset, &first.position, job) {
            Ok(again) => assert_eq!(again.position, first.position),
            Err(error) => assert_ne!(error.kind(), ErrorKind::Input, "{error}"),
        }
        Ok(())
    },
};

/// A ruleset's name, a space, and a family or a pattern.
pub(crate) const FAMILY: Reader = Reader {
    name: "family",
    examples: || {
        texts(&["snort wheel", "toads-and-frogs t^n.(.f)^n", "partizan-subtraction 1,{m};2;{n}"])
    },
    read: |input, job| {
        let text = String::from_utf8_lossy(input);
        let (ruleset, family) = text.split_once(' ').unwrap_or_default();
        let mut request = CgtTable::default();
        request.ruleset = ruleset.to_owned();
        request.family = Some(family.to_owned());
        request.n = vec![3];
        if family.contains('m') {
            request.m = vec![2];
        }
        let table = request.run(job)?;
        assert!(table.latex().ends_with("\\end{tabular}\n"));
        assert_eq!(table.csv(job)?.lines().next(), Some("position,value,outcome,temperature"));
        Ok(())
    },
};

pub(crate) const SFEN: Reader = Reader {
    name: "sfen",
    examples: || {
        texts(&["startpos", "position sfen k2/S2/1K1_w_S 3", "1sk/3/KS1 b - 1 moves 2c1b"])
    },
    read: |input, job| {
        static KNOWN: LazyLock<(shogi::Table, shogi::Variant)> = LazyLock::new(|| {
            let table = shogi::Table::open(fixture("shogi-1.table"), &Job::default());
            (
                table.expect("it is sound"),
                shogi::Variant::load("minishogi").expect("it is built in"),
            )
        });
        let sfen = String::from_utf8_lossy(input);
        let (table, minishogi) = &*KNOWN;
        let _may_be_refused = minishogi.perft(&sfen, 2, job);
        let probe = table.probe(&sfen)?;
        assert_eq!(table.probe(&probe.sfen).expect("it reads back").outcome, probe.outcome);
        Ok(())
    },
};

pub(crate) const VARIANT: Reader = Reader {
    name: "variant",
    examples: || {
        texts(&[
            "start = '1pk/3/KP1 b - 1'\npromotion_ranks = 1\nmust_promote = true\ndoubled_pawns = true",
            "start = 'l1/2/1L w X'\npromotion_ranks = 1\nwin = 'capture'\ntry_rule = true\ndrops = true\n\
             [pieces.L]\nroyal = true\n[pieces.X]\nsteps = [[0, 1]]\nslides = [[1, -1]]\npromoted.steps = [[2, 1]]",
        ])
    },
    read: |input, job| {
        let variant = shogi::Variant::parse(&String::from_utf8_lossy(input))?;
        variant.perft("startpos", 2, job)?;
        shogi::solve(&variant, job).map(drop)
    },
};

/// A field or a simulator's link, or else a periodic input.
pub(crate) const FIELD: Reader = Reader {
    name: "field",
    examples: || texts(&["B...|AB..|AB..|AAB.", "a a\nA,a", "AB,CD"]),
    read: |input, job| {
        let text = String::from_utf8_lossy(input);
        let real = puyo::real_chain(&text, job);
        let cycle = puyo::cycle(&text, 2, &Default::default(), job);
        puyo::chain(&text, job).or(real).map(drop).or(cycle.map(drop))
    },
};

/// A field or a URL, and on further lines its pairs and its goal.
pub(crate) const PUZZLE: Reader = Reader {
    name: "puzzle",
    examples: || {
        texts(&[
            ".R..R.|.R.#R.|.R##R.|.YY##.\nRY,#000010,RY\nchain:3+,clear:R",
            "AABB..\nAB,AB\ntotal-puyos:4:A",
            "ishikawapuyo.net/simu/pn.html?~312.3312.1122_01a1c1__u03",
        ])
    },
    read: |input, job| {
        let text = String::from_utf8_lossy(input);
        let mut lines = text.lines().map(String::from);
        let mut request = PuyoPuzzle::default();
        request.field = lines.next().unwrap_or_default();
        request.pairs = lines.next();
        request.goal = lines.next();
        request.run(job).map(drop)
    },
};

/// One a line.
pub(crate) const CLUES: Reader = Reader {
    name: "clues",
    examples: || texts(&["112=1,0\n2 3 3 = 0,1", "abc=GBB", "123=1"]),
    read: |input, job| {
        let text = String::from_utf8_lossy(input);
        let clues = Vec::from_iter(text.lines());
        if let [secret, guess, ..] = clues[..] {
            let _may_be_refused =
                (mastermind::score(secret, guess), mastermind::pattern(secret, guess));
        }
        let assist = |game: &mastermind::Game, hard: bool| {
            let mut options = mastermind::Options::default();
            options.hard = hard;
            mastermind::assist(game, &clues, &options, Duration::ZERO, job)?;
            mastermind::review(game, &clues, &options, Duration::MAX, job).map(drop)
        };
        let codes = mastermind::Game::new(3, 4)?;
        let words = mastermind::Game::of_words(&["abc", "add", "cab"], &["bad"])?;
        assist(&codes, false)
            .or(assist(&codes.black_only()?, false))
            .or(assist(&words, false))
            .or(assist(&words, true))
    },
};
