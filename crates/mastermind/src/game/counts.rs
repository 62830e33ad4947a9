//! The counts of a list of words, and whether they can be weights.

pub(super) const NO_COUNTS: &str = "the list of secrets has no counts to weigh them by; give each line a word and then its count, or name a column `count`";

/// A finite or infinite number, as programs write it.
pub(super) fn number(item: &str) -> Option<f64> {
    // Rust would also read the words `inf` and `nan`.
    if !item.contains(|symbol: char| symbol.is_ascii_digit()) {
        return None;
    }
    item.parse().ok()
}

/// Why `count` cannot be the weight of `word`, if it cannot. Totals are exact, so weights are whole.
pub(super) fn weight_fault(word: &str, count: &str) -> Option<String> {
    // `48.000` is 48 in some countries and 48,000 in others.
    let may_be_grouped = count.split_once('.').is_some_and(|(thousands, rest)| {
        let is_digits = rest.bytes().all(|byte| byte.is_ascii_digit());
        (1..=3).contains(&thousands.len()) && thousands != "0" && rest.len() == 3 && is_digits
    });
    let fault = match number(count) {
        None if count.is_empty() => return Some(format!("`{word:.40}` has no count")),
        None => "is not one plain number; write it in digits, with nothing between them",
        Some(_) if may_be_grouped => "can be read in two ways; write it without the point",
        Some(value) if value < 0.0 => "is below 0",
        Some(value) if value.is_infinite() => "is too large",
        Some(value) if value.fract() != 0.0 => {
            "is not a whole number; multiply all counts by one power of ten"
        }
        Some(_) => return None,
    };
    Some(format!("the count of `{word:.40}`, `{count:.40}`, {fault}"))
}

/// Whether the last of several `counts` is the sum of the others, up to rounding.
pub(super) fn ends_with_its_sum(counts: &[f64]) -> bool {
    match counts {
        [others @ .., last] if others.len() > 1 => {
            (others.iter().sum::<f64>() - last).abs() <= last * 1e-3
        }
        _ => false,
    }
}
