//! The names that belong to loopy games, in which play can go on for ever. They are known only so
//! that they can be refused for what they are.

/// Values, functions and rulesets as Winning Ways and CGSuite write them.
const NAMES: &[&str] = &[
    "on",
    "off",
    "over",
    "under",
    "dud",
    "pass",
    "upon",
    "downon",
    "ono",
    "oof",
    "hi",
    "lo",
    "hot",
    "tis",
    "tisn",
    "onside",
    "offside",
    "sidle",
    "degree",
    "variety",
    "upsum",
    "downsum",
    "UpsumVariety",
    "DownsumVariety",
    "FoxAndGeese",
    "GenFoxAndGeese",
    "CeyloneseFoxAndGeese",
    "BackslidingToadsAndFrogs",
];

pub(super) fn is_loopy(name: &str) -> bool {
    NAMES.iter().any(|loopy| loopy.eq_ignore_ascii_case(name))
}

pub(super) fn refusal(name: &str) -> String {
    format!("`{name}` belongs to loopy games, which are not covered: only games that must end are")
}
