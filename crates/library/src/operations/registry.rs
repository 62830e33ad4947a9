//! Every operation, for the faces that call them by name.

use super::cgt::*;
use super::endpoint::Endpoint;
use super::mastermind::*;
use super::puyo::*;
use super::shogi::*;
use super::verify::Verify;

macro_rules! operations {
    ($($operation:ty,)*) => {
        /// Every operation of the library.
        pub static ENDPOINTS: &[Endpoint] = &[$(Endpoint::of::<$operation>(),)*];

        /// The types of their requests and answers.
        #[cfg(feature = "schema")]
        pub fn schema() -> super::schema::Schema {
            let mut schema = super::schema::Schema::default();
            $(schema.add_operation::<$operation>();)*
            schema
        }
    };
}

operations![
    CgtEval,
    CgtAnalyze,
    CgtOutcome,
    CgtFirstMoves,
    CgtHeaps,
    CgtTable,
    CgtConstruct,
    CgtReduce,
    CgtCensus,
    CgtCensusShare,
    CgtFind,
    CgtProblems,
    CgtProblem,
    CgtGrade,
    ShogiSolve,
    ShogiSearch,
    ShogiFirstMoves,
    ShogiProbe,
    ShogiReview,
    ShogiSize,
    ShogiStats,
    ShogiCodes,
    ShogiPerft,
    PuyoSolve,
    PuyoMap,
    PuyoMapRow,
    PuyoCycle,
    PuyoChain,
    PuyoPuzzle,
    PuyoPlay,
    ThesisAdversary,
    ThesisThreats,
    ThesisChains,
    ThesisSymmetric,
    ThesisMirrored,
    ThesisLeaving,
    MastermindSolve,
    MastermindOpeners,
    MastermindAssist,
    MastermindExport,
    MastermindClasses,
    MastermindScore,
    Verify,
];
