//! The boards of Konane that are built for a value. `reproduce` tries more of day 3.

use hissho::ErrorKind;
use hissho::cgt::Session;

use crate::job_on;

#[test]
fn all_of_day_two_and_some_later_values_have_their_boards() {
    let job = job_on(2);
    let mut session = Session::new(&job).unwrap();
    let mut values = session.born_by(2, &job).unwrap();
    values.extend(["9", "-9", "1/8", "{3||2|1}", "^^*", "Tiny(1)"].map(String::from));
    for value in values {
        let built = session.construct(&value, "konane", &job).unwrap();
        session.check(&built, &job).unwrap();
        assert_eq!(built.position.matches(['x', 'o']).count() as u64, built.tiles);
    }
}

#[test]
fn boards_have_the_designed_sizes() {
    let job = job_on(1);
    let mut session = Session::new(&job).unwrap();
    let built = session.construct("*", "konane", &job).unwrap();
    assert_eq!((built.tiles, built.rows, built.columns), (86, 21, 48));
    for value in ["*12", "*100000", "1000000000000"] {
        assert_eq!(session.construct(value, "konane", &job).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn the_check_notices_a_missing_stone() {
    let job = job_on(1);
    let mut session = Session::new(&job).unwrap();
    let mut built = session.construct("*", "konane", &job).unwrap();
    built.position = built.position.replacen("x.xo.o", "x..o.o", 1);
    assert_eq!(session.check(&built, &job).unwrap_err().kind(), ErrorKind::Invalid);
}
