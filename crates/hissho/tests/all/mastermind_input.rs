//! Words in other alphabets, strategies in other formats, and claims that a file only states.

use hissho::mastermind::{self, Game, Options, Strategy};
use hissho::{ErrorKind, Job, verify};

use crate::command_line::run;
use crate::stored_files::fixture;

fn file_with(text: &str) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

#[test]
fn strategies_of_the_first_release_keep_their_own_letters() {
    let copy = file_with("");
    for name in ["greek-strategy-1.txt", "turkish-strategy-1.txt", "dotted-strategy-1.txt"] {
        Strategy::open(fixture(name), &Job::default()).unwrap().save(&copy).unwrap();
        assert_eq!(std::fs::read(&copy).unwrap(), std::fs::read(fixture(name)).unwrap(), "{name}");
    }
}

#[test]
fn both_sigmas_are_one_letter_for_the_solver_and_the_checker() {
    // Only the sigma lets the first guess tell the other two secrets apart.
    let words = ["ας", "σε", "ωω"];
    let mut options = Options::default();
    options.first_guess = Some("ΣΕ".to_owned());
    let job = Job::default();
    let folded = Game::of_words(&words, &[]).unwrap();
    let stored = Game::of_words_as_stored(&words, &[]).unwrap();
    let file = file_with("");
    for (game, total) in [(&folded, 5), (&stored, 6)] {
        mastermind::solve(game, &options, &job).unwrap().save(&file).unwrap();
        assert!(verify(&file, &job).unwrap().claim.contains(&format!("{total} guesses in all")));
    }
    let listing = file_with("ΣΕ\nΣΕ ΑΣ\nΣΕ ΩΩ");
    assert!(mastermind::verify_listing(&listing, &folded, &options, &job).is_ok());
    let refused = mastermind::verify_listing(&listing, &stored, &options, &job).unwrap_err();
    assert_eq!(refused.kind(), ErrorKind::Invalid);
}

#[test]
fn an_unknown_format_is_not_called_wrong() {
    let job = Job::default();
    let options = Options::default();
    let trees = Game::of_words(&["maple", "cedar", "birch"], &[]).unwrap();
    let pegs = Game::new(2, 4).unwrap();
    let solved = |game| mastermind::solve(game, &options, &job).unwrap();
    let cases = [
        (
            &trees,
            r#"{"guess":"birch","map":{"00000":"maple","00110":"cedar"}}"#.to_owned(),
            Some(ErrorKind::Input),
        ),
        (&trees, r#"["birch",[["maple"],["cedar"]]]"#.to_owned(), Some(ErrorKind::Input)),
        (&trees, "birch\n  BBBBB maple\n  BBYYB cedar".to_owned(), Some(ErrorKind::Input)),
        (&trees, solved(&trees).to_knuth(), Some(ErrorKind::Input)),
        (&pegs, solved(&pegs).to_knuth(), Some(ErrorKind::Input)),
        (&pegs, solved(&pegs).to_dot(None), Some(ErrorKind::Input)),
        (&trees, "birch\nbirch maple\nmaple cedar".to_owned(), Some(ErrorKind::Invalid)),
        (
            &trees,
            "birch,birch\nmaple,birch,maple\ncedar,birch".to_owned(),
            Some(ErrorKind::Invalid),
        ),
        (&trees, r#"[["birch"],["birch","maple"],["birch","cedar"]]"#.to_owned(), None),
        (&trees, "BIRCH 22222\nbirch 00000 maple\nbirch ⬛⬛🟨🟨⬛ cedar".to_owned(), None),
    ];
    for (game, listing, expected) in cases {
        let checked = mastermind::verify_listing(file_with(&listing), game, &options, &job);
        assert_eq!(
            checked.as_ref().err().map(|error| error.kind()),
            expected,
            "{listing}: {checked:?}"
        );
    }
}

#[test]
fn export_marks_an_optimum_as_only_stated() {
    let (status, results, _) = run(&fixture(""), "mastermind export strategy-1.txt", b"");
    assert_eq!(status, 0);
    assert_eq!(results[0]["optimal"], true);
    assert_eq!(results[0]["proved"], false);
}
