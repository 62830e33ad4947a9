//! `cgt heaps` as users meet it. The engine's own tests hold it to the definitions.

use std::time::Duration;

use hissho::cgt::{Outcome, Session};
use hissho::operations::{CgtHeaps, Operation, Workspace};
use hissho::{ErrorKind, Job, Limits, Solved, Statement, verify};

use crate::stored_files::fixture;

fn request(code: &str) -> CgtHeaps {
    let mut request = CgtHeaps::default();
    request.code = code.to_owned();
    request
}

#[test]
fn files_list_the_values_through_the_first_period() {
    let folder = tempfile::tempdir().unwrap();
    let text = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let mut asked = request("0.75");
    asked.csv = Some(folder.path().join("csv").into());
    asked.b_file = Some(folder.path().join("b").into());
    asked.run(&Job::default()).unwrap();
    assert_eq!(text("csv"), "heap,value\n0,0\n1,1\n2,2\n");
    assert_eq!(text("b"), "0 0\n1 1\n2 2\n");

    asked.b_file = None;
    asked.to = Some(1);
    asked.misere = true;
    asked.run(&Job::default()).unwrap();
    assert_eq!(text("csv"), "heap,value,misere_value,genus\n0,0,1,\"0^120\"\n1,1,0,\"1^031\"\n");
}

#[test]
fn a_proof_waits_for_the_period_and_is_checked() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut asked = request("0.156");
    asked.to = Some(10);
    asked.proof = Some(file.path().into());
    assert_eq!(asked.run(&Job::default()).unwrap().values.iter().count(), 11);
    let verified = verify(&file, &Job::default()).unwrap();
    assert!(verified.complete);
    assert!(matches!(
        verified.statement,
        Statement::HeapsPeriod { period: 349, preperiod: 3479, .. }
    ));
}

#[test]
fn stored_files_still_open() {
    let verified = verify(fixture("heaps-1.proof"), &Job::default()).unwrap();
    assert!(verified.claim.contains("least period 12 from heap 71"));

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::copy(fixture("heaps-1.checkpoint"), &file).unwrap();
    let mut asked = request("kayles");
    asked.resuming.checkpoint = Some(file.path().into());
    assert_eq!(asked.run(&Job::default()).unwrap().period, Some(12));
    asked.code = "0.07".to_owned();
    assert!(asked.run(&Job::default()).unwrap_err().to_string().contains("other rules"));
}

#[test]
fn at_a_limit_it_says_what_it_covered_and_gives_no_period() {
    let mut limits = Limits::default();
    limits.memory = Some(4 << 20);
    limits.time = Some(Duration::from_secs(600));
    let stopped = request("0.104").attempt(&mut Workspace::default(), &Job::new(limits)).unwrap();
    let Solved::Stopped { so_far, reason } = stopped else { panic!("0.104 needs far more memory") };
    assert_eq!(reason.kind(), ErrorKind::Memory);
    assert!(so_far.heaps > 1_000_000, "two bytes a heap");
    assert_eq!(so_far.rare.unwrap().last, Some(284));
    assert!(reason.to_string().contains("the largest value is"));
}

#[test]
fn a_position_with_no_move_is_won_in_misere_play() {
    let mut asked = request("0.07");
    asked.position = Some("1,1".to_owned());
    asked.misere = true;
    let found = asked.run(&Job::default()).unwrap();
    assert_eq!((found.outcome, found.winning_moves), (Some(Outcome::Next), Some(Vec::new())));
}

#[test]
fn heaps_are_values_in_the_calculator() {
    let job = Job::default();
    let mut session = Session::new(&job).unwrap();
    for (expression, value) in [
        ("heap(\"kayles\", 5) + ^", "^*4"),
        ("heaps(\"0.77\", 4, 5, 1000000000000)", "*4"),
        ("heaps('subtraction:2,3,7', '4,9')", "0"),
        ("outcome(heap(\"nim\", 1) + cram(\"..\"))", "P"),
        ("outcome(heap(\"nim\", 2) - cram(\"..\") + heap(\"nim\", 3))", "P"),
    ] {
        assert_eq!(
            session.eval(expression, &job).unwrap().value.to_string(),
            value,
            "{expression}"
        );
    }
    let won = session.eval("outcome(heap(\"nim\", 0) + cram(\"..\"))", &job).unwrap();
    assert_eq!(won.winning_moves[0].term, 2);
    assert_eq!(session.eval("heap(\"nim\")", &job).unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn requests_that_make_no_sense_are_refused() {
    let mut misere = request("kayles");
    misere.misere = true;
    let mut huge = misere.clone();
    huge.position = Some("100001".to_owned());
    let mut endless = request("kayles");
    endless.to = Some(u64::MAX);
    for (asked, kind) in
        [(misere, ErrorKind::Input), (huge, ErrorKind::Limit), (endless, ErrorKind::Limit)]
    {
        assert_eq!(asked.run(&Job::default()).unwrap_err().kind(), kind);
    }
}
