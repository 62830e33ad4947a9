//! The libFuzzer program for the reader that `READER` names. `fuzz/run` builds and starts it.
#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;

use hissho_fuzz::Reader;

static READER: LazyLock<&Reader> =
    LazyLock::new(|| Reader::named(&std::env::var("READER").expect("READER names a reader")));

fn plant_examples() {
    let corpus = PathBuf::from(std::env::var_os("CORPUS").expect("CORPUS names a folder"));
    for (number, example) in (READER.examples)().iter().enumerate() {
        std::fs::write(corpus.join(format!("example-{number}")), example)
            .expect("the folder is writable");
    }
}

libfuzzer_sys::fuzz_target!(init: plant_examples(), |input: &[u8]| {
    let _refusing_is_fine = READER.read(input);
});
