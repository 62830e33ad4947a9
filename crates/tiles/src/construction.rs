//! A board with one token for any value. Each player has a *wing*: an arm to slide along, with a
//! connection point for each option. Two forced moves lead from there to the option's own board.
//!
//! x grows eastwards and y northwards, from the token.

use std::cmp::Ordering;

use hashbrown::HashMap;
use hissho_job::Stop;
use hissho_partizan::Board;
use hissho_text::MOST_CELLS;
use hissho_values::{Calculator, Player, Value, with_stack};

use crate::letters::{Letters, Place, TOKEN, tile_of};
use crate::reduction::{Target, doubled};

type Point = [i64; 2];

/// A board has more rows and more columns than its value's birthday.
const LATEST_BIRTHDAY: i128 = MOST_CELLS.isqrt() as i128;
/// Sizes are not worked out beyond this, so that they cannot wrap.
const MOST_TILES: i64 = 1 << 40;
const FAR_TOO_LARGE: Stop = Stop::Limit("the board would be far past the limit of 4,194,304 cells");

/// What a tile is for. Where a blue and a red tile meet in the original Go on Lattice, the edge
/// takes the colour of the later role.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// The start of an option's board.
    RecursionPoint,
    /// The mover's free moves, if the opponent ignores a stop on a connection point.
    Threat,
    /// The mover's first slide.
    Arm,
    /// The opponent's forced answer, and free moves if the mover stops anywhere else.
    Rail,
    /// The mover's forced answer to that.
    Ramp,
    /// The opponent's way back to the rail, if the mover stops short on the ramp.
    Guard,
}

/// The size of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The token's tile counts.
    pub tiles: u64,
    /// On a doubled grid, those of edges count.
    pub rows: u64,
    /// Likewise.
    pub columns: u64,
}

/// The board of one value, apart from its options' boards.
struct Plan {
    birthday: i64,
    /// For each wing, in the wing's own frame: its options' plans and their recursion points.
    wings: [Vec<(usize, Point)>; 2],
    least: Point,
    greatest: Point,
    tiles: i64,
}

impl Plan {
    /// All of a wing but its options' boards.
    fn paint_wing(
        &self,
        wing: &[(usize, Point)],
        frame: Frame,
        paint: &mut impl FnMut(Point, u8, Role),
    ) {
        let Some(&(_, [arm_end, _])) = wing.last() else { return };
        let mut line = |[x, y]: Point, [last_x, last_y]: Point, role: Role| {
            let is_opponents = matches!(role, Role::Rail | Role::Guard);
            let owner = if is_opponents { !frame.owner } else { frame.owner };
            for point in (x..=last_x).flat_map(|x| (y..=last_y).map(move |y| [x, y])) {
                paint(frame.place(point), tile_of(owner), role);
            }
        };
        line([1, 0], [arm_end, 0], Role::Arm);
        line([1, 1], [arm_end + self.birthday, 1], Role::Rail);
        for &(_, [x, y]) in wing {
            line([x, -self.birthday], [x, -1], Role::Threat);
            line([x, 2], [x, y - 1], Role::Ramp);
            line([x - 1, 2], [x - 1, y - 1], Role::Guard);
            line([x, y], [x, y], Role::RecursionPoint);
        }
    }
}

/// Where a board's or a wing's own points lie on the whole board, and whose tiles its blue ones are.
#[derive(Clone, Copy)]
struct Frame {
    origin: Point,
    quarter_turns: usize,
    owner: Player,
}

impl Frame {
    const WHOLE: Self = Self { origin: [0, 0], quarter_turns: 0, owner: Player::Left };

    fn place(self, point: Point) -> Point {
        let [x, y] = (0..self.quarter_turns % 4).fold(point, |[x, y], _| [-y, x]);
        [self.origin[0] + x, self.origin[1] + y]
    }

    /// Right's wing is Left's wing of the negative, turned anticlockwise with the colours exchanged.
    fn of_wing(self, player: Player) -> Self {
        match player {
            Player::Left => self,
            Player::Right => {
                Self { quarter_turns: self.quarter_turns + 1, owner: !self.owner, ..self }
            }
        }
    }
}

/// A board that is worked out but not yet built. Its size follows the value written out as a tree,
/// which can be exponential in the birthday.
pub struct Blueprint {
    /// The last is the whole board's.
    plans: Vec<Plan>,
    target: Option<Target>,
}

struct Planner<'a, 's> {
    calculator: &'a mut Calculator<'s>,
    plans: Vec<Plan>,
    planned: HashMap<Value, usize>,
    sorted_options: HashMap<Value, [Vec<Value>; 2]>,
}

impl Planner<'_, '_> {
    /// Options are in the order of their fully nested brace text, whatever their handles are.
    fn sort_options(&mut self, value: Value) -> Result<(), Stop> {
        if !self.sorted_options.contains_key(&value) {
            let mut options = self.calculator.store().canonical_options(value)?;
            for side in &mut options {
                side.iter().try_for_each(|&option| with_stack(|| self.sort_options(option)))?;
                side.sort_by(|&one, &other| self.order(one, other));
            }
            self.sorted_options.insert(value, options);
        }
        Ok(())
    }

    fn order(&self, mut one: Value, mut other: Value) -> Ordering {
        'deeper: while one != other {
            for (ones, others) in self.sorted_options[&one].iter().zip(&self.sorted_options[&other])
            {
                if let Some((&first, &second)) =
                    ones.iter().zip(others).find(|(one, other)| one != other)
                {
                    (one, other) = (first, second);
                    continue 'deeper;
                }
                if ones.len() != others.len() {
                    return others.len().cmp(&ones.len());
                }
            }
        }
        Ordering::Equal
    }

    fn plan(&mut self, value: Value) -> Result<usize, Stop> {
        if let Some(&known) = self.planned.get(&value) {
            return Ok(known);
        }
        let mut options = [Vec::new(), Vec::new()];
        for (plans, game) in options.iter_mut().zip([value, self.calculator.negate(value)?]) {
            let mut games = self.calculator.store().options_of(game, Player::Left)?;
            for &game in &games {
                with_stack(|| self.plan(game))?;
                self.sort_options(game)?;
            }
            games.sort_by(|&one, &other| self.order(one, other));
            *plans = games.iter().map(|game| self.planned[game]).collect();
        }
        let birthday = options
            .iter()
            .flatten()
            .map(|&option| self.plans[option].birthday + 1)
            .max()
            .unwrap_or(0);
        let mut plan =
            Plan { birthday, wings: Default::default(), least: [0, 0], greatest: [0, 0], tiles: 1 };
        for (player, options) in Player::BOTH.into_iter().zip(options) {
            self.add_wing(&mut plan, player, &options)?;
        }
        self.planned.insert(value, self.plans.len());
        self.plans.push(plan);
        Ok(self.plans.len() - 1)
    }

    fn add_wing(&self, plan: &mut Plan, player: Player, options: &[usize]) -> Result<(), Stop> {
        let (reward, mut east_edge, mut arm_end) = (plan.birthday, 0, 0);
        for &option in options {
            let inner = &self.plans[option];
            // The guard needs a column west of the ramp. The option's lowest row is y = 3.
            let [x, y] = [east_edge + reward + 2 - inner.least[0].min(-1), 3 - inner.least[1]];
            east_edge = x + inner.greatest[0];
            let ramp_and_guard = 2 * (y - 2);
            let arm_and_rail = 2 * (x - arm_end) + if arm_end == 0 { reward } else { 0 };
            plan.tiles += inner.tiles + ramp_and_guard + reward + arm_and_rail;
            arm_end = x;
            if plan.tiles > MOST_TILES {
                return Err(FAR_TOO_LARGE);
            }
            for corner in [[east_edge, y + inner.greatest[1]], [x + reward, -reward]] {
                let point = Frame::WHOLE.of_wing(player).place(corner);
                plan.least = [0, 1].map(|axis| plan.least[axis].min(point[axis]));
                plan.greatest = [0, 1].map(|axis| plan.greatest[axis].max(point[axis]));
            }
            plan.wings[player as usize].push((option, [x, y]));
        }
        Ok(())
    }
}

impl Blueprint {
    /// Works out the board of Turning Tiles, or of `target`, that has this value.
    pub fn new(
        value: Value,
        target: Option<Target>,
        calculator: &mut Calculator<'_>,
    ) -> Result<Self, Stop> {
        if calculator.birthday(value)? > LATEST_BIRTHDAY {
            return Err(FAR_TOO_LARGE);
        }
        let mut planner = Planner {
            calculator,
            plans: Vec::new(),
            planned: HashMap::new(),
            sorted_options: HashMap::new(),
        };
        planner.plan(value)?;
        Ok(Self { plans: planner.plans, target })
    }

    fn whole(&self) -> &Plan {
        &self.plans[self.plans.len() - 1]
    }

    fn tile_size(&self) -> [u64; 2] {
        [1, 0].map(|axis| self.whole().greatest[axis].abs_diff(self.whole().least[axis]) + 1)
    }

    /// How large the board will be.
    pub fn size(&self) -> Size {
        let [rows, columns] = self
            .tile_size()
            .map(|length| if self.target.is_some() { 2 * length - 1 } else { length });
        Size { tiles: self.whole().tiles.unsigned_abs(), rows, columns }
    }

    /// `None` if it would have more cells than a board may.
    pub fn build(&self) -> Option<Board> {
        let Size { rows, columns, .. } = self.size();
        rows.checked_mul(columns).filter(|&cells| cells <= MOST_CELLS as u64)?;
        let [height, width] = self.tile_size().map(|length| length as usize);
        let index = |[row, column]: Place| row * width + column;
        let mut tiles = Letters::black([height, width]);
        let mut roles = vec![Role::RecursionPoint; height * width];
        let mut paint = |point: Point, letter: u8, role: Role| {
            let place = self.place(point);
            tiles[place] = letter;
            roles[index(place)] = role;
        };
        paint([0, 0], TOKEN, Role::RecursionPoint);
        self.paint(self.whole(), Frame::WHOLE, &mut paint);
        let Some(target) = self.target else { return Some(tiles.board("tiles")) };
        // The published reduction is wrong for the original rules, so there no edge is left dotted.
        let edges = doubled(&tiles, |[earlier, later]| match target {
            Target::LatticeOriginal => {
                let ranked = |place: Place| (roles[index(place)], tiles[place]);
                let (_, color) = ranked(earlier).max(ranked(later));
                color
            }
            Target::Lattice | Target::Door => target.border(tiles[later]),
        });
        Some(edges.board(target.name()))
    }

    /// The shape of the board of Turning Tiles, with a letter for each tile outside the options' boards:
    /// `A` arm, `K` connection point, `B` rail, `D` gate, `C` threat, `M` ramp, `E` guard and `P`
    /// recursion point. Those from `A` to `E` are Suetsugu's. The board must be small enough to build.
    pub fn regions(&self) -> String {
        let mut labels = Letters::black(self.tile_size().map(|length| length as usize));
        let mut label = |point: Point, letter: u8| labels[self.place(point)] = letter;
        for (player, wing) in Player::BOTH.into_iter().zip(&self.whole().wings) {
            let frame = Frame::WHOLE.of_wing(player);
            self.whole().paint_wing(wing, frame, &mut |point, _, role| {
                label(point, b"PCABME"[role as usize])
            });
            for &(_, [x, _]) in wing {
                label(frame.place([x, 0]), b'K');
                label(frame.place([x, 1]), b'D');
            }
        }
        labels.to_string()
    }

    fn place(&self, [x, y]: Point) -> Place {
        [self.whole().greatest[1] - y, x - self.whole().least[0]].map(|offset| offset as usize)
    }

    fn paint(&self, plan: &Plan, frame: Frame, paint: &mut impl FnMut(Point, u8, Role)) {
        for (player, wing) in Player::BOTH.into_iter().zip(&plan.wings) {
            let frame = frame.of_wing(player);
            plan.paint_wing(wing, frame, paint);
            for &(option, point) in wing {
                self.paint(
                    &self.plans[option],
                    Frame { origin: frame.place(point), ..frame },
                    paint,
                );
            }
        }
    }
}
