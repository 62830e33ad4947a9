//! Numbers in messages.

/// `1 ply`, `2 plies`: a count with the right form of its noun.
pub fn counted(count: impl TryInto<u64>, one: &str, many: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// A count with commas between its thousands.
pub fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_read_as_prose() {
        assert_eq!(counted(1, "ply", "plies"), "1 ply");
        assert_eq!(counted(13_023_005, "ply", "plies"), "13,023,005 plies");
    }
}
