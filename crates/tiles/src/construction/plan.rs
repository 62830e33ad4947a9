//! Where everything on a value's board goes. Each distinct subposition is planned once, so a plan
//! is small even where the board would be huge.

use std::cmp::Ordering;

use hashbrown::HashMap;
use hissho_job::Stop;
use hissho_text::MOST_CELLS;
use hissho_values::{Calculator, Player, Value, with_stack};

use super::geometry::{Extent, Frame, Point};

/// A board has more rows and more columns than its value's birthday.
const LATEST_BIRTHDAY: i128 = MOST_CELLS.isqrt() as i128;
/// Sizes are not worked out beyond this, so that they cannot wrap.
const MOST_TILES: i64 = 1 << 40;
const FAR_TOO_LARGE: Stop = Stop::Limit("the board would be far past the limit of 4,194,304 cells");

/// One option's board on a wing.
#[derive(Clone, Copy)]
pub(super) struct Attachment {
    /// The index of the option's plan.
    pub(super) plan: usize,
    /// Where the option's board starts, in the wing's frame. The ramp and the connection point are
    /// straight below it.
    pub(super) recursion_point: Point,
}

/// The board of one value, apart from its options' boards.
pub(super) struct Plan {
    /// The value's birthday. It is also the number of free moves that punish a wrong move, since no
    /// game born by day `n` is worth more than `n`.
    pub(super) birthday: i64,
    /// Each player's options, from the token outwards.
    pub(super) wings: [Vec<Attachment>; 2],
    /// The rectangle around this board and its options' boards.
    pub(super) extent: Extent,
    /// The number of tiles, with those of the options' boards and the one under the token.
    pub(super) tiles: i64,
}

/// The plans of `value` and of all that it needs. That of `value` is the last.
pub(super) fn plans(value: Value, calculator: &mut Calculator<'_>) -> Result<Vec<Plan>, Stop> {
    if calculator.birthday(value)? > LATEST_BIRTHDAY {
        return Err(FAR_TOO_LARGE);
    }
    let mut planner = Planner {
        calculator,
        plans: Vec::new(),
        plan_indices: HashMap::new(),
        sorted_options: HashMap::new(),
    };
    planner.plan(value)?;
    Ok(planner.plans)
}

struct Planner<'a, 's> {
    calculator: &'a mut Calculator<'s>,
    plans: Vec<Plan>,
    plan_indices: HashMap<Value, usize>,
    sorted_options: HashMap<Value, [Vec<Value>; 2]>,
}

impl Planner<'_, '_> {
    fn plan(&mut self, value: Value) -> Result<(), Stop> {
        if self.plan_indices.contains_key(&value) {
            return Ok(());
        }
        let negative = self.calculator.negate(value)?;
        let options = [self.plan_left_options(value)?, self.plan_left_options(negative)?];
        let latest = options.iter().flatten().map(|&option| self.plans[option].birthday).max();
        let birthday = latest.map_or(0, |day| day + 1);
        let mut plan =
            Plan { birthday, wings: Default::default(), extent: Extent::ORIGIN, tiles: 1 };
        for player in Player::BOTH {
            self.add_wing(&mut plan, player, &options[player])?;
        }
        self.plan_indices.insert(value, self.plans.len());
        self.plans.push(plan);
        Ok(())
    }

    /// The indices of the plans of Left's options, in their order along the arm.
    fn plan_left_options(&mut self, value: Value) -> Result<Vec<usize>, Stop> {
        let mut options = self.calculator.store().options_of(value, Player::Left)?;
        for &option in &options {
            with_stack(|| self.plan(option))?;
            self.sort_options(option)?;
        }
        options.sort_by(|&one, &other| self.order(one, other));
        Ok(options.iter().map(|option| self.plan_indices[option]).collect())
    }

    /// Sets the options' boards side by side above the arm, and counts the tiles.
    fn add_wing(&self, plan: &mut Plan, player: Player, options: &[usize]) -> Result<(), Stop> {
        let penalty = plan.birthday;
        let frame = Frame::WHOLE.of_wing(player);
        let mut east_edge = 0;
        let mut arm_end = 0;
        for &option in options {
            let inner = &self.plans[option];
            // The guard needs a column west of the ramp. The option's lowest row is y = 3.
            let x = east_edge + penalty + 2 - inner.extent.west.min(-1);
            let y = 3 - inner.extent.south;
            east_edge = x + inner.extent.east;

            let ramp_and_guard = 2 * (y - 2);
            let threat = penalty;
            let arm_and_rail = 2 * (x - arm_end);
            let rail_beyond_arm = if arm_end == 0 { penalty } else { 0 };
            plan.tiles += inner.tiles + ramp_and_guard + threat + arm_and_rail + rail_beyond_arm;
            if plan.tiles > MOST_TILES {
                return Err(FAR_TOO_LARGE);
            }
            arm_end = x;

            // The far corner of the option's board, and the ends of the rail and the threat.
            plan.extent.include(frame.locate(Point::new(east_edge, y + inner.extent.north)));
            plan.extent.include(frame.locate(Point::new(x + penalty, -penalty)));
            plan.wings[player].push(Attachment { plan: option, recursion_point: Point::new(x, y) });
        }
        Ok(())
    }

    /// Sorts the options of `value` and of all its subpositions by [`order`](Self::order).
    fn sort_options(&mut self, value: Value) -> Result<(), Stop> {
        if self.sorted_options.contains_key(&value) {
            return Ok(());
        }
        let mut options = self.calculator.store().canonical_options(value)?;
        for side in &mut options {
            for &option in side.iter() {
                with_stack(|| self.sort_options(option))?;
            }
            side.sort_by(|&one, &other| self.order(one, other));
        }
        self.sorted_options.insert(value, options);
        Ok(())
    }

    /// The order of two values' fully nested brace text, so that a board does not depend on handles.
    /// The first options that differ decide it. Where one list just goes on, it comes first.
    fn order(&self, mut one: Value, mut other: Value) -> Ordering {
        while one != other {
            let ones = &self.sorted_options[&one];
            let others = &self.sorted_options[&other];
            let player = if ones[Player::Left] == others[Player::Left] {
                Player::Right
            } else {
                Player::Left
            };
            let mut pairs = ones[player].iter().zip(&others[player]);
            let Some((&first, &second)) = pairs.find(|(first, second)| first != second) else {
                return others[player].len().cmp(&ones[player].len());
            };
            one = first;
            other = second;
        }
        Ordering::Equal
    }
}
