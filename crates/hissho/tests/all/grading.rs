//! Grading Inspect's logs, and files with a title or with gaps.
//!
//! The logs were written by `inspect_ai` with its `mockllm` model, for the first two stored problems and
//! with `epochs=2`. The model resigns once, which gets the score `NaN`, and is otherwise right.

use hissho::cgt::problems::{self, Grade, Problem};

use crate::job_on;
use crate::stored_files::fixture;

fn stored() -> Vec<Problem> {
    problems::load(fixture("problems-1.jsonl"), &job_on(1)).unwrap()
}

fn graded(bytes: &[u8]) -> hissho::Result<problems::Report> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    problems::grade_epochs(&stored(), &problems::load_epochs(&file, &stored(), &job_on(1))?)
}

#[test]
fn every_epoch_of_an_inspect_log_is_graded() {
    for name in ["inspect-zstd.eval", "inspect-deflate.eval", "inspect.json"] {
        let report = graded(&std::fs::read(fixture(name)).unwrap()).unwrap();
        let grades: Vec<Grade> = report.answers.iter().map(|answer| answer.grade).collect();
        assert_eq!(grades[..2], [Grade::Right, Grade::Unreadable], "{name}");
        assert_eq!(grades[5..7], [Grade::Right, Grade::Right], "{name}");
        assert_eq!((report.epochs, report.all.problems, report.all.missing), (2, 5, 6));
        assert_eq!((report.all.share, report.all.accuracy), (0.3, Some(1.0)));

        let error = problems::load_answers(fixture(name), &stored(), &job_on(1)).unwrap_err();
        assert!(error.to_string().contains("2 epochs"), "{error}");
    }
}

#[test]
fn a_damaged_log_is_refused_or_graded_as_before() {
    let whole = std::fs::read(fixture("inspect-zstd.eval")).unwrap();
    let expected = graded(&whole).unwrap();
    assert!(
        graded(&whole[..whole.len() / 2]).unwrap_err().to_string().contains("no whole Inspect")
    );
    let mut refused = 0;
    for place in (100..whole.len() * 3 / 4).step_by(307) {
        let mut damaged = whole.clone();
        damaged[place] ^= 0x10;
        match graded(&damaged) {
            Ok(report) => assert_eq!(report, expected),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 10);
}

#[test]
fn a_title_is_passed_over_and_missing_answers_lower_the_share() {
    let first = &stored()[0];
    let row = format!("{},{}\n", first.id, first.target[0]);
    let report = graded(format!("Run 7, on Monday\n,\n\nid,answer\n{row}").as_bytes()).unwrap();
    assert_eq!((report.all.share, report.all.accuracy), (0.2, Some(1.0)));
    assert_eq!(report.all.share_interval.map(|end| (end * 1e4).round()), [362.0, 6245.0]);

    // An answer above the header is no title.
    assert!(graded(format!("{row}id,answer\n").as_bytes()).is_err());
}
