//! Draws components until their sum has just the wanted number of winning moves.

use hissho_job::{Job, Stop};
use hissho_values::{Calculator, Player, Store, Value};

use super::component::{Component, kind_of};
use super::field::move_name;
use super::problem::{Part, Problem, Reason, WinningMove};
use super::random::Random;
use super::settings::{Kind, Settings, usual_components};
use crate::letters::{self, Letters, Place, TOKEN};

/// Fresh pools of components to try, and sums to try from each.
const POOLS: usize = 200;
const SUMS_FROM_POOL: usize = 500;
/// Components of one kind in a pool, not counting their negatives.
const POOL: usize = 16;
/// A sum's text is given only up to this length.
const LONGEST_SUM: u64 = 200;

pub(super) struct Generator<'a> {
    pub(super) settings: &'a Settings<'a>,
    pub(super) player: Player,
    pub(super) random: Random,
    pub(super) calculator: Calculator<'a>,
}

/// A component's place in a sum, and a move's among that component's.
type Choice = (usize, usize);

/// The problem with this number. It depends on nothing else but the settings.
pub fn generate(settings: &Settings<'_>, number: u64, job: &Job) -> Result<Problem, Stop> {
    let store = Store::new(job)?;
    let mut random = Random::new(settings.seed, number);
    let player = *random.pick(&Player::BOTH);
    let mut generator =
        Generator { settings, player, random, calculator: Calculator::new(&store, job) };
    if settings.difficulty.resists_splitting() {
        return generator.resistant(job);
    }
    let components = settings.components.unwrap_or(usual_components(settings.difficulty));
    for _ in 0..POOLS {
        let mut kinds = match settings.kind {
            Kind::Mixed => Kind::PURE.to_vec(),
            kind => vec![kind],
        };
        generator.random.shuffle(&mut kinds);
        let mut pools: Vec<_> =
            kinds.iter().map(|&kind| generator.pool(kind)).collect::<Result<_, _>>()?;
        for _ in 0..SUMS_FROM_POOL {
            job.check()?;
            for pool in &mut pools {
                generator.random.shuffle(pool);
            }
            // The kinds take turns, and each gives its next component or that one's negative.
            let mut sum: Vec<(Kind, &Component)> = Vec::new();
            for place in 0..components {
                let kind = place % kinds.len();
                let both_signs = &pools[kind][place / kinds.len()];
                sum.push((kinds[kind], generator.random.pick(both_signs)));
            }
            generator.random.shuffle(&mut sum);
            if let Some((total, winning)) = generator.solution(&sum)? {
                return generator.describe(&sum, total, &winning);
            }
        }
    }
    Err(Stop::Limit(
        "no such problem was found in 100,000 tries; ask for fewer winning moves or more components",
    ))
}

impl Generator<'_> {
    /// Components, each with its negative. No two have one shape, as a pair of equal or opposite ones
    /// could be answered without knowing its value.
    fn pool(&mut self, kind: Kind) -> Result<Vec<[Component; 2]>, Stop> {
        let mut pool: Vec<[Component; 2]> = Vec::new();
        while pool.len() < POOL {
            let tiles = *self.random.pick(&self.settings.difficulty.tiles());
            let component = Component::random(tiles, &mut self.random, &mut self.calculator)?;
            let is_new =
                || pool.iter().all(|[other, _]| !other.letters.has_shape_of(&component.letters));
            if kind_of(component.value, self.calculator.store())? == Some(kind) && is_new() {
                pool.push([component.negated(&mut self.calculator)?, component]);
            }
        }
        Ok(pool)
    }

    /// The sum's value and its winning moves, if it makes a problem.
    pub(super) fn solution(
        &mut self,
        sum: &[(Kind, &Component)],
    ) -> Result<Option<(Value, Vec<Choice>)>, Stop> {
        let player = self.player;
        let Settings { difficulty, winning_moves, .. } = *self.settings;
        let legal: usize = sum.iter().map(|(_, part)| part.moves[player].len()).sum();
        if legal < difficulty.least_moves(sum.len()).max(3 * winning_moves) {
            return Ok(None);
        }
        let mut before = vec![Value::ZERO];
        for (place, (_, part)) in sum.iter().enumerate() {
            before.push(self.calculator.add(before[place], part.value)?);
        }
        if self.calculator.store().wins_second(before[sum.len()], !player) {
            return Ok(None);
        }
        let mut after = Value::ZERO;
        let mut winning = Vec::new();
        for (place, (_, part)) in sum.iter().enumerate().rev() {
            let rest = self.calculator.add(before[place], after)?;
            let to_beat = self.calculator.negate(rest)?;
            for (choice, &(_, option)) in part.moves[player].iter().enumerate() {
                if self.calculator.prefers(player, option, to_beat)? {
                    winning.push((place, choice));
                }
            }
            if winning.len() > winning_moves {
                return Ok(None);
            }
            after = self.calculator.add(after, part.value)?;
        }
        winning.sort_unstable();
        Ok((winning.len() == winning_moves).then_some((after, winning)))
    }

    pub(super) fn describe(
        &mut self,
        sum: &[(Kind, &Component)],
        total: Value,
        winning: &[Choice],
    ) -> Result<Problem, Stop> {
        let (board, corners) = arrange(sum.iter().map(|(_, part)| &part.letters));
        let moved =
            |part: usize, place: Place| [0, 1].map(|axis| corners[part][axis] + place[axis]);
        let game = self.settings.game;
        let calculator = &mut self.calculator;
        let mut parts = Vec::new();
        let mut winning_moves = Vec::new();
        for (place, &(kind, part)) in sum.iter().enumerate() {
            let (token, _) = (part.letters.tiles())
                .min_by_key(|&(_, tile)| tile != TOKEN)
                .expect("a component has a square");
            parts.push(Part {
                token: letters::name(moved(place, token)),
                position: game.text(&part.letters),
                kind,
                value: calculator.text(part.value)?.to_string(),
            });
        }
        for &(place, choice) in winning {
            let (ends, option) = sum[place].1.moves[self.player][choice];
            let others = sum.iter().enumerate().filter(|&(other, _)| other != place);
            let total = others
                .map(|(_, (_, part))| part.value)
                .try_fold(option, |total, value| calculator.add(total, value))?;
            winning_moves.push(WinningMove {
                name: move_name(ends.map(|end| moved(place, end))),
                reason: Some(Reason {
                    part: place,
                    value: calculator.text(option)?.to_string(),
                    total: short_text(total, calculator)?,
                }),
            });
        }
        Ok(Problem {
            game,
            position: game.text(&board),
            player: self.player,
            legal_moves: sum.iter().map(|(_, part)| part.moves[self.player].len()).sum(),
            parts,
            total: short_text(total, calculator)?,
            winning_moves,
        })
    }
}

fn short_text(value: Value, calculator: &mut Calculator<'_>) -> Result<Option<String>, Stop> {
    let text = calculator.text(value)?;
    Ok((text.length() <= LONGEST_SUM).then(|| text.to_string()))
}

/// Sets the boards out in rows with a black line between them, and gives each one's corner.
fn arrange<'a>(boards: impl ExactSizeIterator<Item = &'a Letters>) -> (Letters, Vec<Place>) {
    let in_row = (boards.len() - 1).isqrt() + 1;
    let mut tiles = Vec::new();
    let mut corners = Vec::new();
    let mut corner = [0, 0];
    let mut next_row = 0;
    for (place, board) in boards.enumerate() {
        if place % in_row == 0 {
            corner = [next_row, 0];
        }
        corners.push(corner);
        tiles.extend(
            board
                .tiles()
                .map(|([row, column], tile)| ([corner[0] + row, corner[1] + column], tile)),
        );
        let [height, width] = board.size();
        next_row = next_row.max(corner[0] + height + 1);
        corner[1] += width + 1;
    }
    (Letters::around(&tiles), corners)
}
