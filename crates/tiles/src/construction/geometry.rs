//! Points, and the frames in which a wing or an option's board is drawn.

use hissho_values::Player;

/// `x` grows eastwards and `y` northwards, from the token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Point {
    pub(super) x: i64,
    pub(super) y: i64,
}

impl Point {
    pub(super) const ORIGIN: Self = Self::new(0, 0);

    pub(super) const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }
}

/// The smallest rectangle around some points, with its edges.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) west: i64,
    pub(super) east: i64,
    pub(super) south: i64,
    pub(super) north: i64,
}

impl Extent {
    pub(super) const ORIGIN: Self = Self { west: 0, east: 0, south: 0, north: 0 };

    pub(super) fn include(&mut self, point: Point) {
        self.west = self.west.min(point.x);
        self.east = self.east.max(point.x);
        self.south = self.south.min(point.y);
        self.north = self.north.max(point.y);
    }

    pub(super) fn rows(self) -> u64 {
        self.north.abs_diff(self.south) + 1
    }

    pub(super) fn columns(self) -> u64 {
        self.east.abs_diff(self.west) + 1
    }
}

/// Where a board's or a wing's own points lie on the whole board, and whose tiles its blue ones are.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    origin: Point,
    /// Anticlockwise.
    quarter_turns: usize,
    pub(super) owner: Player,
}

impl Frame {
    pub(super) const WHOLE: Self =
        Self { origin: Point::ORIGIN, quarter_turns: 0, owner: Player::Left };

    /// Where a point of this frame is on the whole board.
    pub(super) fn locate(self, mut point: Point) -> Point {
        for _ in 0..self.quarter_turns % 4 {
            point = Point::new(-point.y, point.x);
        }
        Point::new(self.origin.x + point.x, self.origin.y + point.y)
    }

    /// The frame of a board that starts at one of this frame's points.
    pub(super) fn moved_to(self, point: Point) -> Self {
        Self { origin: self.locate(point), ..self }
    }

    /// Right's wing is Left's wing of the negative, turned anticlockwise with the colours exchanged.
    pub(super) fn of_wing(self, player: Player) -> Self {
        match player {
            Player::Left => self,
            Player::Right => {
                Self { quarter_turns: self.quarter_turns + 1, owner: !self.owner, ..self }
            }
        }
    }
}
