//! The fuzzer's examples, and what it has found.

use std::time::Duration;

use hissho_fuzz::READERS;

const AMPLE: Duration = Duration::from_secs(600);

#[test]
fn every_example_gets_through_its_reader() {
    let script = include_str!("../run");
    for reader in &READERS {
        assert!(script.contains(&format!(" {}", reader.name)), "{}", reader.name);
        for example in (reader.examples)() {
            let read = reader.read_within(&example, AMPLE);
            assert!(read.is_ok(), "{}: {read:?}", String::from_utf8_lossy(&example));
        }
    }
}
