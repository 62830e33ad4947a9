//! The solver's answers, once the checker has accepted them.

use hissho_check::{Statement, check_stream, check_text};
use hissho_job::Job;
use hissho_mastermind::{Failure, Game, Objective, Options, Strategy, solve, write_proof};

pub(crate) fn unless_impossible<T>(result: Result<T, Failure>) -> Option<T> {
    assert!(matches!(result, Ok(_) | Err(Failure::NoStrategy)), "{:?}", result.err());
    result.ok()
}

/// Has the checker play out the strategy's file, which must also read back as it was. Gives the
/// strategy that was read.
pub(crate) fn read_back(strategy: &Strategy, job: &Job) -> Strategy {
    let mut file = Vec::new();
    strategy.write(&mut file).unwrap();
    let text = str::from_utf8(&file).unwrap();
    check_text(text, job).unwrap();
    let opened = Strategy::read_checked(text).unwrap();
    let mut again = Vec::new();
    opened.write(&mut again).unwrap();
    assert_eq!(again, file);
    opened
}

/// The optimum that the solver finds, once the checker has accepted its strategy and its proof.
pub(crate) fn proved_optimum(game: &Game, options: &Options, job: &Job) -> Option<u64> {
    let best = unless_impossible(solve(game, options, job));
    if let Some(best) = &best {
        read_back(best, job);
    }
    let mut proof = Vec::new();
    write_proof(game, options, best.as_ref(), &mut proof, job).unwrap();
    let checked = check_stream(&mut proof.as_slice(), job).map(|checked| checked.statement);
    let Ok(Statement::MastermindOptimum { least, .. }) = checked else {
        panic!("{game:?} {options:?}: {checked:?}");
    };
    let found = best.map(|best| match options.objective {
        Objective::Total => best.total(),
        _ => best.worst().into(),
    });
    assert_eq!(least.map(|least| least as u64), found);
    found
}
