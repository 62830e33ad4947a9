//! The operations that the API offers.

use hissho::operations::{
    CgtAnalyze, CgtConstruct, CgtHeaps, CgtOutcome, CgtPosition, CgtProblem, Endpoint,
    MastermindAssist, MastermindSolve, MastermindWords, Operation, OwnProbe, PuyoCycle, PuyoMap,
    PuyoPlay, PuyoPuzzle, ShogiPosition, ShogiProbe, ShogiReview, ShogiSearch, ShogiStats,
};

/// An operation at a path below `/api/`.
#[derive(Debug)]
pub struct Route {
    /// The path, which is usually the operation's name.
    pub path: &'static str,
    /// The operation.
    pub endpoint: Endpoint,
    /// Fields with another default here than elsewhere.
    pub(crate) defaults: &'static [(&'static str, &'static str)],
}

impl Route {
    const fn of<O: Operation>() -> Self {
        Self { path: O::NAME, endpoint: Endpoint::of::<O>(), defaults: &[] }
    }
}

/// Every route.
pub static ROUTES: &[Route] = &[
    Route::of::<CgtAnalyze>(),
    Route::of::<CgtOutcome>(),
    Route::of::<CgtPosition>(),
    Route::of::<CgtHeaps>(),
    Route::of::<CgtConstruct>(),
    Route { path: "cgt/problems", ..Route::of::<CgtProblem>() },
    Route::of::<ShogiProbe>(),
    Route::of::<ShogiSearch>(),
    Route::of::<ShogiPosition>(),
    Route::of::<ShogiReview>(),
    Route::of::<ShogiStats>(),
    // The usual minute would be all the time that a request has.
    Route { defaults: &[("think", "3s")], ..Route::of::<PuyoMap>() },
    Route::of::<PuyoPlay>(),
    Route::of::<PuyoCycle>(),
    Route::of::<PuyoPuzzle>(),
    Route::of::<MastermindAssist>(),
    Route::of::<MastermindWords>(),
    Route::of::<MastermindSolve>(),
    Route::of::<OwnProbe>(),
];
