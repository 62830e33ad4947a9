//! The fuzzer's examples. An input that it finds to break a reader belongs here too.

use std::collections::BTreeSet;
use std::time::Duration;

use hissho_fuzz::READERS;

const AMPLE: Duration = Duration::from_secs(600);

#[test]
fn the_script_runs_every_reader_by_default() {
    let (_, rest) = include_str!("../run").split_once("set -- ").unwrap();
    let names = rest.split_whitespace().filter(|&word| word != "\\").take(READERS.len());
    assert_eq!(BTreeSet::from_iter(names), READERS.iter().map(|reader| reader.name).collect());
}

#[test]
fn every_example_gets_through_its_reader() {
    for reader in &READERS {
        for example in (reader.examples)() {
            let read = reader.read_within(&example, AMPLE);
            assert!(read.is_ok(), "{}: {read:?}", String::from_utf8_lossy(&example));
        }
    }
}
