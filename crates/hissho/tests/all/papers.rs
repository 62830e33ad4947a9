//! The papers' games, solved and then checked. The figures come from other programs: CGSuite,
//! mmstrat and separate plain solvers.

use hissho::shogi::Outcome;
use hissho::{Job, cgt, mastermind, puyo, shogi, verify};

#[test]
fn tachihara_4x4_shogi() {
    let job = Job::default();
    let file = tempfile::NamedTempFile::new().unwrap();
    let solution = shogi::solve(&shogi::Variant::load("4x4").unwrap(), &job).unwrap();
    let shogi::Summary { positions, wins, losses, draws, longest, start, .. } = solution.summary();
    assert_eq!(
        (positions, wins, losses, draws, longest, start),
        (13_423_120, 6_378_440, 4_453_430, 2_591_250, 63, Outcome::Draw)
    );
    solution.save(&file, &job).unwrap();
    assert!(verify(&file, &job).unwrap().trusted.is_empty());

    let table = shogi::Table::open(&file, &job).unwrap();
    let cases = [
        ("Ks2/3k/1S1g/g3 b - 1", Outcome::Win(63)),
        ("1g1s/4/1Gk1/K3 w S 1", Outcome::Loss(60)),
        ("3k/1S2/3K/4 w 2GS 1", Outcome::Loss(0)),
        ("3K/S3/1k2/2g1 w GS 1", Outcome::Draw),
        ("gsk1/4/4/1KSG b - 1", Outcome::Win(15)),
    ];
    for (sfen, outcome) in cases {
        let probe = table.probe(sfen).unwrap();
        assert_eq!(
            (probe.outcome, probe.moves.first().map_or(Outcome::Loss(0), |best| best.outcome)),
            (outcome, outcome),
            "{sfen}"
        );
    }
    let mut line = format!("{} moves", cases[0].0);
    while let Some(best) = table.probe(&line).unwrap().moves.first() {
        line = format!("{line} {}", best.usi);
    }
    assert_eq!(line.split(' ').count(), 5 + 63);
}

#[test]
fn suetsugu_values() {
    let cases = [
        ("tiles", "LoRL.|.LRRL", "1/8"),
        ("tiles", "LLoRR|.R.L.", "*2"),
        ("tiles", "LGo.|.GRR", "Tiny(2)"),
        ("tiles", "RoL|G.G|R.L", "+-(1*)"),
        ("tiles", "R.o.R|.RoL.|oLoLL|RLR..|.R...", "3/2Tiny(1)"),
        (
            "tiles",
            "RGLo|RGGG|RGRR|LLLL",
            "{{1|0,+-1},{1|0,+-1||0}||{1|0,{0|-1}},{{1|0,{0|-1}},{1|0,+-1||0}|0}|0}",
        ),
        ("lattice-original", "+LoR+D+", "^"),
        ("lattice-original", "+.+Lo|R.D.R|+L+L+|R.R.R|+L+L+", "vv*"),
        ("lattice", "+LoR+D+", "1/2"),
        ("lattice", "o.+Ro|....D|oL+D+|R.L.D|+.+D+", "-1v"),
        ("door", "+lol+", "*"),
        ("door", "ol+L+|R.R.r|+Ror+|l.R.r|oR+r+", "-2*"),
        ("konane", ".xo.o.o.", "^[2]*"),
        ("konane", "oo...|.xox.|xx...|xxox.|xox..", "{0,*|-2}"),
        ("domineering", "....|....|....|....", "+-{0,{{2|0},2Tiny(2)|{2|0},Miny(2)}}"),
        ("amazons", "x...|o...", "+-{3,{4|0,{1|0,*}},{4|{0,{1/2|0}|v},+-1,+-{1,{2|0}}}}"),
        ("clobber", "xox|ox.", "{^^*|*,v}"),
        ("toads-and-frogs", "tttt..ffff", "+-{{1|*},{3/2||1|v[2]*|||0}}"),
    ];
    let job = Job::default();
    let mut session = cgt::Session::new(&job).unwrap();
    for (ruleset, position, value) in cases {
        assert_eq!(
            session.analyze(ruleset, position, &job).unwrap().value.to_string(),
            value,
            "{ruleset} {position}"
        );
    }
    let moves = session.analyze("lattice", "+LoR+D+", &job).unwrap().moves;
    let described = |choice: &cgt::Move| {
        format!("{} {} {} {}", choice.name, choice.position, choice.value, choice.winning)
    };
    assert!(
        moves
            .left
            .iter()
            .chain(&moves.right)
            .map(described)
            .eq(["b1-a1 oL.R+D+ 0 true", "b1-c1 +L.RoL+ 1 false"])
    );
}

#[test]
fn quan_puyo_puyo() {
    let player = |height| puyo::Verdict::Player { height };
    let adversary = puyo::Verdict::Adversary;
    let cases = [
        (1, 2, 2, adversary),
        (2, 5, 1, adversary),
        (2, 7, 2, adversary),
        (4, 12, 1, adversary),
        (5, 9, 0, adversary),
        (4, 3, 0, player(3)),
        (3, 2, 2, player(3)),
        (4, 2, 1, player(2)),
    ];
    for ((width, colors, lookahead, verdict), threads) in
        cases.into_iter().zip([1, 2, 3].into_iter().cycle())
    {
        let job = crate::job_on(threads);
        let file = tempfile::NamedTempFile::new().unwrap();
        let proof = puyo::solve(
            &puyo::Game::new(width, colors).unwrap().with_lookahead(lookahead).unwrap(),
            &job,
        )
        .unwrap();
        assert_eq!(proof.verdict(), verdict, "{width} {colors} {lookahead}");
        proof.save(&file).unwrap();
        assert!(
            verify(&file, &job)
                .unwrap()
                .claim
                .contains(&format!("width {width}, {colors} colours, lookahead {lookahead}"))
        );
    }
}

#[test]
fn ogata_and_kai_mastermind() {
    let job = Job::default();
    let file = tempfile::NamedTempFile::new().unwrap();
    let classic = mastermind::Game::new(4, 6).unwrap();
    let theirs = classic.clone().without_repeats().unwrap();
    let cases = [
        (&theirs, false, None, 1446),
        (&theirs, true, None, 1453),
        (&classic, false, None, 5625),
        (&classic, false, Some(5), 5626),
        (&classic, true, None, 5660),
    ];
    for (game, consistent, max_guesses, total) in cases {
        let mut options = mastermind::Options::default();
        options.consistent = consistent;
        options.max_guesses = max_guesses;
        mastermind::solve(game, &options, &job).unwrap().save(&file).unwrap();
        assert!(verify(&file, &job).unwrap().claim.contains(&format!("with {total} guesses")));
    }
    let classes = |guesses: &[&str]| mastermind::classes(&theirs, guesses, &job).unwrap();
    assert_eq!((classes(&[]).len(), classes(&["1234"]).len()), (1, 17));
    let third_step = classes(&["1234"])
        .into_iter()
        .filter(|second| second != "1234")
        .map(|second| classes(&["1234", &second]).len() - 2);
    assert_eq!(third_step.sum::<usize>(), 2802);
}
