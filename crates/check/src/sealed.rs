//! Text files for the tests, whose checksums are right whatever they claim.

use hissho_files::DocumentWriter;

/// Puts the lines that are not blank between a title of this kind and a checksum.
pub(crate) fn sealed(kind: &str, lines: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = DocumentWriter::new(&mut bytes, kind, 1).unwrap();
    for line in lines.lines().map(str::trim).filter(|line| !line.is_empty()) {
        writer.row(line).unwrap();
    }
    writer.finish().unwrap();
    bytes
}
