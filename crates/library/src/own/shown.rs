//! The user's own things in messages.

/// A position, secret or guess in a message.
pub(super) fn shown(item: &impl std::fmt::Debug) -> String {
    const LONGEST: usize = 120;
    let text = format!("{item:?}");
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}
