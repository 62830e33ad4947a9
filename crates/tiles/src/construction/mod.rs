//! A board with one token for any value.
//!
//! Each player has a *wing*: an arm to slide along, with a connection point for each option. Two
//! forced moves lead from there to the option's own board. This is the board of `1 = {0|}`, where
//! only Left has a wing, and her one option, 0, is a lone tile:
//!
//! ```text
//! y = 3   . . . . L .        . . . . P .     P  recursion point
//!     2   . . . R L .        . . . E M .     E  guard     M  ramp
//!     1   . R R R R R        . B B B D B     B  rail      D  gate
//!     0   o L L L L .        . A A A K .     A  arm       K  connection point
//!    -1   . . . . L .        . . . . C .     C  threat
//! ```
//!
//! 1. Left slides along the arm. If she stops short of `K`, Right steps onto the rail, and has at
//!    least as many free moves there as the value's birthday.
//! 2. On `K` she threatens that many free moves of her own, so Right must step up to `D`.
//! 3. He now threatens to use the rail, so she must slide up the ramp. If she stops short of `P`,
//!    the guard takes him back to the rail.
//!
//! The two forced moves cancel, and so a move to `K` is worth a move to the option.

mod geometry;
mod plan;

use hissho_job::Stop;
use hissho_partizan::Board;
use hissho_text::MOST_CELLS;
use hissho_values::{Calculator, Player, Value};

use self::geometry::{Frame, Point};
use self::plan::Plan;
use crate::letters::{BLACK, Letters, Place, TOKEN, tile_of};
use crate::reduction::{Target, doubled};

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

impl Role {
    /// Whose colour the tile has, on a wing of `mover`.
    fn owner(self, mover: Player) -> Player {
        match self {
            Self::RecursionPoint | Self::Threat | Self::Arm | Self::Ramp => mover,
            Self::Rail | Self::Guard => !mover,
        }
    }

    /// Its letter in [`Blueprint::regions`].
    fn label(self) -> u8 {
        match self {
            Self::RecursionPoint => b'P',
            Self::Threat => b'C',
            Self::Arm => b'A',
            Self::Rail => b'B',
            Self::Ramp => b'M',
            Self::Guard => b'E',
        }
    }
}

/// Is given each tile's place on the whole board, its owner and its role.
type Painter<'a> = dyn FnMut(Point, Player, Role) + 'a;

/// Paints all of a player's wing but its options' boards. `frame` is the wing's own.
fn paint_wing(plan: &Plan, player: Player, frame: Frame, paint: &mut Painter<'_>) {
    let wing = &plan.wings[player];
    let Some(last) = wing.last() else { return };
    let mut line = |first: Point, last: Point, role: Role| {
        for x in first.x..=last.x {
            for y in first.y..=last.y {
                paint(frame.locate(Point::new(x, y)), role.owner(frame.owner), role);
            }
        }
    };
    let arm_end = last.recursion_point.x;
    line(Point::new(1, 0), Point::new(arm_end, 0), Role::Arm);
    line(Point::new(1, 1), Point::new(arm_end + plan.birthday, 1), Role::Rail);
    for attachment in wing {
        let Point { x, y } = attachment.recursion_point;
        line(Point::new(x, -plan.birthday), Point::new(x, -1), Role::Threat);
        line(Point::new(x, 2), Point::new(x, y - 1), Role::Ramp);
        line(Point::new(x - 1, 2), Point::new(x - 1, y - 1), Role::Guard);
        line(Point::new(x, y), Point::new(x, y), Role::RecursionPoint);
    }
}

/// The size of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The number of tiles, with the one under the token.
    pub tiles: u64,
    /// The number of rows, with those of edges on a doubled grid.
    pub rows: u64,
    /// The number of columns, with those of edges on a doubled grid.
    pub columns: u64,
}

/// A board that is worked out but not yet built. Its size follows the value written out as a tree,
/// which can be exponential in the birthday.
///
/// ```
/// use hissho_tiles::Blueprint;
/// use hissho_values::{Calculator, Dyadic, Store};
///
/// let job = hissho_job::Job::default();
/// let store = Store::new(&job)?;
/// let one = store.number(Dyadic::ONE)?;
/// let blueprint = Blueprint::new(one, None, &mut Calculator::new(&store, &job))?;
/// assert_eq!(blueprint.build().unwrap().to_string(), "....L.|...RL.|.RRRRR|oLLLL.|....L.");
/// assert_eq!(blueprint.regions(), "....P.|...EM.|.BBBDB|.AAAK.|....C.");
/// # Ok::<(), hissho_job::Stop>(())
/// ```
pub struct Blueprint {
    /// The last is the whole board's.
    plans: Vec<Plan>,
    target: Option<Target>,
}

impl Blueprint {
    /// Works out the board of Turning Tiles, or of `target`, that has this value.
    pub fn new(
        value: Value,
        target: Option<Target>,
        calculator: &mut Calculator<'_>,
    ) -> Result<Self, Stop> {
        Ok(Self { plans: plan::plans(value, calculator)?, target })
    }

    /// How large the board will be.
    pub fn size(&self) -> Size {
        let whole = self.whole();
        let cells = |tiles: u64| if self.target.is_some() { 2 * tiles - 1 } else { tiles };
        Size {
            tiles: whole.tiles.unsigned_abs(),
            rows: cells(whole.extent.rows()),
            columns: cells(whole.extent.columns()),
        }
    }

    /// `None` if it would have more cells than a board may.
    pub fn build(&self) -> Option<Board> {
        let size = self.size();
        if size.rows.saturating_mul(size.columns) > MOST_CELLS as u64 {
            return None;
        }
        let mut tiles = self.blank();
        let [height, width] = tiles.size();
        let index = |[row, column]: Place| row * width + column;
        let mut roles = vec![Role::RecursionPoint; height * width];
        tiles[self.place(Point::ORIGIN)] = TOKEN;
        self.paint(self.whole(), Frame::WHOLE, &mut |point, owner, role| {
            let place = self.place(point);
            debug_assert_eq!(tiles[place], BLACK, "two tiles overlap");
            tiles[place] = tile_of(owner);
            roles[index(place)] = role;
        });
        debug_assert_eq!(tiles.tiles().count() as u64, size.tiles);

        let Some(target) = self.target else { return Some(tiles.board("tiles")) };
        let image = doubled(&tiles, |[earlier, later]| match target {
            Target::Lattice | Target::Door => target.border(tiles[later]),
            // The published reduction is wrong for the original rules, so no edge is left dotted.
            Target::LatticeOriginal => {
                let ranked = |place: Place| (roles[index(place)], tiles[place]);
                let (_, color) = ranked(earlier).max(ranked(later));
                color
            }
        });
        Some(image.board(target.name()))
    }

    /// The shape of the board of Turning Tiles, with a letter for each tile outside the options' boards:
    /// `A` arm, `K` connection point, `B` rail, `D` gate, `C` threat, `M` ramp, `E` guard and `P`
    /// recursion point. Those from `A` to `E` are Suetsugu's. The board must be small enough to build.
    pub fn regions(&self) -> String {
        let mut labels = self.blank();
        for player in Player::BOTH {
            let frame = Frame::WHOLE.of_wing(player);
            paint_wing(self.whole(), player, frame, &mut |point, _, role| {
                labels[self.place(point)] = role.label();
            });
            for attachment in &self.whole().wings[player] {
                let x = attachment.recursion_point.x;
                labels[self.place(frame.locate(Point::new(x, 0)))] = b'K';
                labels[self.place(frame.locate(Point::new(x, 1)))] = b'D';
            }
        }
        labels.to_string()
    }

    fn whole(&self) -> &Plan {
        &self.plans[self.plans.len() - 1]
    }

    /// A black board of Turning Tiles of the right size.
    fn blank(&self) -> Letters {
        let extent = self.whole().extent;
        Letters::black([extent.rows() as usize, extent.columns() as usize])
    }

    /// The row and column of a point of the whole board.
    fn place(&self, point: Point) -> Place {
        let extent = self.whole().extent;
        [(extent.north - point.y) as usize, (point.x - extent.west) as usize]
    }

    /// Paints the board of `plan` with those of its options, but for the tile on which it starts.
    fn paint(&self, plan: &Plan, frame: Frame, paint: &mut Painter<'_>) {
        for player in Player::BOTH {
            let frame = frame.of_wing(player);
            paint_wing(plan, player, frame, paint);
            for attachment in &plan.wings[player] {
                let inner = &self.plans[attachment.plan];
                self.paint(inner, frame.moved_to(attachment.recursion_point), paint);
            }
        }
    }
}
