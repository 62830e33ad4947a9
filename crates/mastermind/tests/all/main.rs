//! The tests of the solver, its proofs and its word lists, in one program so that they are linked once.

mod checked;
mod exhaustive;
mod rules;
mod words;
