/// Runs one level of a recursion whose depth the input decides, on a new stack if need be.
#[inline]
pub fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 8 << 20, level)
}
