//! The checker against plain search, and against forged proofs. The solver's own tests run it on
//! whole proofs, and on those of a solver with a planted bug.

mod forgeries;
mod lemmas;
