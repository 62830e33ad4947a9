//! The parts of a problem, and the kinds of their values.

use hashbrown::HashMap;
use hissho_job::{Job, Stop};
use hissho_partizan::{Choice, Tables};
use hissho_values::{Calculator, Player, Store, Value};

use super::field::{Field, State};
use super::game::{Game, random_region};
use super::random::Random;
use super::settings::Kind;
use crate::letters::{self, Letters, Place, TOKEN};

pub(super) struct Component {
    pub(super) letters: Letters,
    pub(super) value: Value,
    /// For each player: the ends of each move, and the value after it.
    pub(super) moves: [Vec<([Place; 2], Value)>; 2],
}

impl Component {
    pub(super) fn random(
        tiles: usize,
        random: &mut Random,
        calculator: &mut Calculator<'_>,
    ) -> Result<Self, Stop> {
        let placed = random_region(tiles, TOKEN, b"LLRRG", random);
        Self::new(Letters::around(&placed), calculator)
    }

    fn new(letters: Letters, calculator: &mut Calculator<'_>) -> Result<Self, Stop> {
        let field = Field::new(&letters);
        let mut known = HashMap::new();
        let value = evaluate(&field, field.start, &mut known, calculator)?;
        let moves = Player::BOTH.map(|player| {
            field
                .slides(field.start, player)
                .iter()
                .map(|slide| (field.ends(slide), known[&slide.next]))
                .collect()
        });
        Ok(Self { letters, value, moves })
    }

    /// A part of any game and size. `tables` may already have its followers.
    pub(super) fn analyzed(
        game: Game,
        letters: Letters,
        mut tables: Tables,
        calculator: &mut Calculator<'_>,
        job: &Job,
    ) -> Result<Self, Stop> {
        let analysis = game.position(&letters).analyze(&mut tables, calculator, job)?;
        let ends = |name: &str| {
            let (from, to) = name.split_once('-')?;
            Some([letters::place_named(from)?, letters::place_named(to)?])
        };
        let described = |Choice { name, value, .. }| {
            (ends(&name).expect("a move is named by two squares"), value)
        };
        let moves = analysis.moves.map(|side| side.into_iter().map(described).collect());
        Ok(Self { letters, value: analysis.value, moves })
    }

    pub(super) fn negated(&self, calculator: &mut Calculator<'_>) -> Result<Self, Stop> {
        Self::new(self.letters.negated(), calculator)
    }
}

fn evaluate(
    field: &Field,
    state: State,
    known: &mut HashMap<State, Value>,
    calculator: &mut Calculator<'_>,
) -> Result<Value, Stop> {
    if let Some(&value) = known.get(&state) {
        return Ok(value);
    }
    let mut options = |player| {
        field
            .slides(state, player)
            .iter()
            .map(|slide| evaluate(field, slide.next, known, calculator))
            .collect::<Result<_, _>>()
    };
    let options = [options(Player::Left)?, options(Player::Right)?];
    let value = calculator.game(options)?;
    known.insert(state, value);
    Ok(value)
}

/// `None` for 0, which decides nothing, and for a value of no one kind.
pub(super) fn kind_of(value: Value, store: &Store) -> Result<Option<Kind>, Stop> {
    let is_number = |value: &Value| store.to_number(*value).is_some();
    let [left_stop, right_stop] = Player::BOTH.map(|player| store.stop(value, player));
    let [left, right] = store.canonical_options(value)?;
    Ok(if is_number(&value) {
        (value != Value::ZERO).then_some(Kind::Numbers)
    } else if left_stop != right_stop {
        left.iter().chain(&right).all(is_number).then_some(Kind::Switches)
    } else if left_stop.to_integer() != Some(0) {
        None
    } else if store.is_nimber(value) {
        Some(Kind::Nimbers)
    } else {
        Some(Kind::Infinitesimals)
    })
}
