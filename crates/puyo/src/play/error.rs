//! How a match fails.

use hissho_files::DocumentError;
use hissho_job::Stop;
use hissho_text::InputError;

/// Why a match cannot begin or go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unplayable {
    /// The move or the game is wrong.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The proof is damaged or wrong.
    #[error(transparent)]
    Proof(#[from] DocumentError),
    /// The job ended.
    #[error(transparent)]
    Stop(#[from] Stop),
}
