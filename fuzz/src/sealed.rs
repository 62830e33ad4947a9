//! The contents of files, which are given correct checksums so that they reach the decoders.

use hissho::mastermind::Strategy;
use hissho::operations::{Operation, Verify};
use hissho::puyo::Match;
use hissho::shogi;

use crate::Reader;
use crate::files::{bytes_of, file, fixture};

/// The length and the checksum that go before some bytes.
pub(crate) fn entry(bytes: &[u8]) -> Vec<u8> {
    [(bytes.len() as u32).to_le_bytes(), crc32fast::hash(bytes).to_le_bytes()].concat()
}

/// Takes an entry and its bytes.
pub(crate) fn take<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let length = bytes.split_off(..8).and_then(<[u8]>::first_chunk).expect("the fixture is whole");
    bytes.split_off(..u32::from_le_bytes(*length) as usize).expect("the fixture is whole")
}

/// A text file without its last line, which is the checksum.
pub(crate) fn without_checksum(text: Vec<u8>) -> Vec<u8> {
    text[..text.len() - "# crc32: 01234567\n".len()].to_vec()
}

/// The text, and then the line with its checksum.
pub(crate) fn with_checksum(input: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(input);
    let plain =
        |line: &str| Vec::from_iter(line.to_lowercase().split_whitespace()).join(" ") + "\n";
    let summed = String::from_iter(text.lines().map(plain).filter(|line| line != "\n"));
    format!("{text}\n# crc32: {:08x}\n", crc32fast::hash(summed.as_bytes())).into_bytes()
}

/// A text proof without its last line.
pub(crate) const PROOF: Reader = Reader {
    name: "proof",
    examples: || {
        let names = [
            "player-1.proof",
            "adversary-1.proof",
            "cycle-1.proof",
            "cycle-2.proof",
            "shogi-win-1.proof",
            "cgt-1.proof",
            "cgt-value-1.proof",
            "heaps-1.proof",
            "player-2.proof",
            "player-3.proof",
            "puzzle-1.proof",
            "mastermind-1.proof",
            "mastermind-words-1.proof",
            "mastermind-hard-weighted-1.proof",
            "mastermind-black-only-1.proof",
            "mastermind-table-1.proof",
            "strategy-1.txt",
            "letter-strategy-1.txt",
            "word-strategy-1.txt",
            "strategy-2.txt",
            "letter-strategy-2.txt",
            "word-strategy-2.txt",
            "word-strategy-3.txt",
            "own-strategy-1.txt",
        ];
        names.map(bytes_of).map(without_checksum).into()
    },
    read: |input, job| {
        let file = file(&with_checksum(input))?;
        let _may_be_refused = (
            Strategy::open(&file, job).map(|strategy| (strategy.to_knuth(), strategy.to_dot(None))),
            Match::against_file(&file, job)
                .map(|mut game| ["AB", "1", "AA", "1-2"].map(|typed| game.play(typed, job))),
        );
        hissho::verify(&file, job).map(drop)
    },
};

/// The receipt for a part of a table, without its last line.
pub(crate) const RECEIPT: Reader = Reader {
    name: "receipt",
    examples: || vec![without_checksum(bytes_of("shogi-1.receipt"))],
    read: |input, job| {
        let receipt = file(&with_checksum(input))?;
        let mut request = Verify::default();
        request.file = fixture("shogi-1.table").into();
        request.receipts = vec![receipt.path().into()];
        request.run(job).map(drop)
    },
};

/// The header of a table of one block, a zero, and the codes of that block.
pub(crate) fn table_contents(table: Vec<u8>) -> Vec<u8> {
    let mut rest = &table["# hissho table 1\n".len()..table.len() - 12];
    [take(&mut rest), &[0], &zstd::decode_all(rest).expect("it is one frame")].concat()
}

/// The table that has these [contents](table_contents).
pub(crate) fn table_of(contents: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut parts = contents.splitn(2, |&byte| byte == 0);
    let header = parts.next().unwrap_or_default();
    let codes = parts.next().unwrap_or_default();
    let frame = zstd::bulk::compress(codes, 1)?;
    let directory = entry(&frame);
    let has_standings = String::from_utf8_lossy(header).contains("standings");
    let title = if has_standings { b"# hissho table 2\n" } else { b"# hissho table 1\n" };
    Ok([title, &entry(header)[..], header, &frame, &directory, &entry(&directory)[4..]].concat())
}

/// The [contents](table_contents) of a shogi table.
pub(crate) const TABLE: Reader = Reader {
    name: "table",
    examples: || ["shogi-1.table", "shogi-2.table"].map(bytes_of).map(table_contents).into(),
    read: |input, job| {
        let file = file(&table_of(input)?)?;
        let _may_be_refused = shogi::Table::open(&file, job)
            .map(|table| (table.best_line("startpos"), table.stats(job), table.reachable(job)));
        hissho::verify(&file, job).map(drop)
    },
};
