//! The theory of values that both of Suetsugu's papers set out.

use std::collections::HashMap;

use hissho::{Job, Result, cgt};
use hissho_text::{counted, grouped};

use super::forms::{Form, Forms};
use crate::claim::Claim;
use crate::evidence::Extent::{Proved, Tested};
use crate::evidence::{Evidence, listed};
use crate::paper;
use crate::trial::Trial;

pub(super) const LAWS: Claim = Claim {
    id: "value-laws",
    papers: &[paper::TURNING_TILES, paper::GREEN_TILES],
    place: "Theorems 1 to 4",
    text: "Who wins G - H tells the order of G and H. Removing a dominated option or bypassing a \
           reversible one keeps the value, and equal games simplify to the same canonical form.",
    reading: None,
    commands: &["hissho cgt eval '{-1,0,*|1}'", "hissho cgt eval 'outcome({-1,0,*|1}-1/2)'"],
    check: laws,
};

fn laws(trial: &mut Trial<'_>) -> Result<Evidence> {
    let mut forms = Forms::default();
    let day_0 = forms.with_options(&[], 0);
    let day_1 = forms.with_options(&day_0, usize::MAX);
    let day_2 = forms.with_options(&day_1, usize::MAX);
    let values = forms.canonical_forms(&day_2);
    let most = trial.bound(1, 2);
    let day_3 = forms.with_options(&values, most);
    let failures = order_failures(&mut forms, &day_2, trial.job)?
        + simplification_failures(&mut forms, &[&day_2[..], &day_3].concat(), trial.job)?;
    let found = format!(
        "{} when games are played out by the papers' definitions, and held against Hissho's arithmetic.",
        counted(failures, "exception", "exceptions")
    );
    let extent = format!(
        "Theorem 1 on all pairs of the {} trees of height at most 2, with the order defined over sums \
         with each of them. Theorems 2 to 4 on those, and on the {} in which a player has at most {} of day 2.",
        day_2.len(),
        grouped(day_3.len() as u64),
        counted(most, "option", "options")
    );
    Ok(Evidence::of(failures == 0, found, Tested(extent)))
}

/// Pairs on which three views of G >= H disagree: Left does no worse with G in any sum, Left wins G - H
/// moving second, and Hissho says so. The `games` hold their negatives, so G - G is among the sums.
fn order_failures(forms: &mut Forms, games: &[Form], job: &Job) -> Result<usize> {
    let mut session = cgt::Session::new(job)?;
    let mut values = HashMap::new();
    let mut wins_with = HashMap::new();
    for &game in games {
        values.insert(game, session.value(&forms.text(game), job)?);
        let wins = games.iter().flat_map(|&other| forms.left_wins(game, other));
        wins_with.insert(game, Vec::from_iter(wins));
    }
    let mut failures = 0;
    for (&one, &other) in games.iter().flat_map(|one| games.iter().map(move |other| (one, other))) {
        let by_sums =
            wins_with[&one].iter().zip(&wins_with[&other]).all(|(one, other)| one >= other);
        let by_hissho = values[&one] >= values[&other];
        failures += usize::from(by_sums != forms.is_at_least(one, other) || by_sums != by_hissho);
    }
    Ok(failures)
}

/// Simplifications that change a value, and forms that are not the one canonical form of theirs.
fn simplification_failures(forms: &mut Forms, games: &[Form], job: &Job) -> Result<usize> {
    let mut session = cgt::Session::new(job)?;
    let mut failures = 0;
    let mut form_of = HashMap::new();
    let mut value_of = HashMap::new();
    for &game in games {
        let canonical = forms.canonical(game);
        for simpler in forms.simplifications(game) {
            let is_equal = forms.is_at_least(game, simpler) && forms.is_at_least(simpler, game);
            failures += usize::from(!is_equal || forms.canonical(simpler) != canonical);
        }
        let value = session.value(&forms.text(game), job)?;
        failures += usize::from(*form_of.entry(value.clone()).or_insert(canonical) != canonical);
        failures += usize::from(*value_of.entry(canonical).or_insert(value.clone()) != value);
    }
    Ok(failures)
}

pub(super) const BY_DAY: Claim = Claim {
    id: "values-by-day",
    papers: &[paper::GREEN_TILES],
    place: "Section 1.1",
    text: "1, 4, 22 and 1474 values are born by days 0, 1, 2 and 3.",
    reading: None,
    commands: &["hissho cgt census --max-tiles 5 --green"],
    check: by_day,
};

fn by_day(&mut Trial { job, .. }: &mut Trial<'_>) -> Result<Evidence> {
    let mut session = cgt::Session::new(job)?;
    let counts =
        (0..=3).map(|day| Ok(session.born_by(day, job)?.len())).collect::<Result<Vec<_>>>()?;
    let how = "Every choice of undominated options from the day before was put in canonical form.";
    Ok(Evidence::of(
        counts == [1, 4, 22, 1474],
        format!("{}.", listed(&counts)),
        Proved(how.into()),
    ))
}
