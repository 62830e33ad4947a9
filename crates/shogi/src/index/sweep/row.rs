//! All the moves from one row, put together for the groups that have candidates.

use hissho_job::with_simd;
use hissho_retrograde::Lanes;

use super::captures::Captures;
use super::high::HighMoves;
use super::king::{KingLanding, MOVES_AT_ONCE};
use super::mix::{Mix, add_all, line_length};
use super::plan::Plan;
use super::search::Waiting;
use super::tile::Tile;
use super::view::{View, ViewRow};
use super::{Digit, Sweeper};
use crate::index::steps::Term;

/// Where the moves of the king and of the high pieces lead from one row.
pub(super) struct RowMoves<'a, S> {
    high: HighMoves<'a, S>,
    /// The row in the mirrored view, if the plan has one.
    mirrored: Option<ViewRow>,
    /// The king's moves in each view.
    king: [Vec<KingLanding>; 2],
}

impl<'a, S: Lanes> RowMoves<'a, S> {
    pub(super) fn new() -> Self {
        Self { high: HighMoves::new(), mirrored: None, king: Default::default() }
    }

    #[inline(never)]
    pub(super) fn list(&mut self, sweeper: &'a Sweeper<'_, S>, plan: &Plan<'_, S>, row: &Waiting) {
        let index = sweeper.index;
        self.high.list(sweeper, plan, &row.view);
        plan.views[0].king_landings(index, &row.view, &mut self.king[0]);
        if let Some(view) = plan.views.get(1) {
            let mirrored = self.mirrored.insert(view.row(index, plan.part, row.placement));
            view.king_landings(index, mirrored, &mut self.king[1]);
        }
    }
}

/// The memory in which one row is worked on. Its methods are called in their order here.
pub(super) struct RowWork<'a, S> {
    sweeper: &'a Sweeper<'a, S>,
    targets: &'a [S],
    /// For each place of the view: the lanes in which a high piece has a move.
    reached: Vec<S>,
    /// As long as `reached`.
    spare: Vec<S>,
    /// For each move of the king that takes a high piece: its later row, with the lanes as before.
    before_captures: [Vec<S>; MOVES_AT_ONCE],
    mix: Mix<S>,
    captures: Captures<S>,
    /// The places in the view of the groups that have candidates.
    places: Vec<Digit>,
    /// For each of `places`: the lanes with a move in each view. Both have room for a whole row.
    in_view: [Vec<S>; 2],
}

impl<'a, S: Lanes> RowWork<'a, S> {
    pub(super) fn new(sweeper: &'a Sweeper<'a, S>, targets: &'a [S]) -> Self {
        let index = sweeper.index;
        let row = vec![S::EMPTY; index.numbering.row_length().next_multiple_of(line_length::<S>())];
        let places_with_hand = sweeper.plans[0].places_with_hand.len();
        Self {
            sweeper,
            targets,
            reached: row.clone(),
            spare: row.clone(),
            before_captures: std::array::from_fn(|_| row.clone()),
            mix: Mix::new(),
            captures: Captures::new(index.rules.shape.area(), places_with_hand),
            places: Vec::new(),
            in_view: [row.clone(), row],
        }
    }

    /// Starts a row whose `listed` places have candidates.
    #[inline(never)]
    pub(super) fn begin(&mut self, plan: &Plan<'_, S>, listed: &[Digit]) {
        let places = &plan.places[..];
        self.places.clear();
        self.places.extend(listed.iter().map(|&digit| places[usize::from(digit)]));
        self.captures.clear();
    }

    pub(super) fn move_high_pieces(
        &mut self,
        plan: &Plan<'_, S>,
        row: &ViewRow,
        moves: &RowMoves<'_, S>,
    ) {
        let Self { sweeper, targets, .. } = *self;
        moves.high.mix.unite(targets, &mut self.reached);
        if moves.high.has_slides {
            sweeper.add_slides(
                plan,
                row,
                targets,
                &mut self.mix,
                &mut self.reached,
                &mut self.spare,
            );
        }
        for &(step, start) in &moves.high.taking {
            sweeper.take_low_pieces(plan, step, &targets[start..], self.captures.on(step.to));
        }
    }

    pub(super) fn add_low_moves(&mut self, tile: &Tile<S>, column: usize) {
        tile.read(column, &self.places, &self.reached, &mut self.in_view[0]);
    }

    /// Adds the king's moves, and brings all moves back to the row as it is stored.
    pub(super) fn move_king(&mut self, plan: &Plan<'_, S>, row: &ViewRow, moves: &RowMoves<'_, S>) {
        self.finish_view(&plan.views[0], 0, row, moves);
        let length = self.places.len();
        let is_mirrored_too = plan.views.len() > 1;
        if is_mirrored_too && let Some(row) = &moves.mirrored {
            self.captures.clear();
            self.in_view[1][..length].fill(S::EMPTY);
            self.finish_view(&plan.views[1], 1, row, moves);
        }

        let [with_move, in_mirrored] = &mut self.in_view;
        let with_move = &mut with_move[..length];
        let owners = &self.sweeper.index.owners;
        with_simd(
            #[inline(always)]
            || {
                if is_mirrored_too {
                    add_all(with_move, in_mirrored);
                }
                owners.exchange_all(with_move);
            },
        );
    }

    /// Adds the king's moves and the captures of low pieces to the lanes of the view `number`, and
    /// numbers the pieces as before the board was turned.
    #[inline(never)]
    fn finish_view(
        &mut self,
        view: &View<'_, S>,
        number: usize,
        row: &ViewRow,
        moves: &RowMoves<'_, S>,
    ) {
        let Self { sweeper, targets, .. } = *self;
        let row_length = sweeper.index.numbering.row_length();
        let sets = &mut self.in_view[number][..self.places.len()];
        for (king_moves, landings) in
            view.king_moves.iter().zip(moves.king[number].chunks(MOVES_AT_ONCE))
        {
            // A move that does not exist is blocked everywhere, so any row will do for it.
            let mut later = [targets; MOVES_AT_ONCE];
            for (which, (landing, spare)) in
                landings.iter().zip(&mut self.before_captures).enumerate()
            {
                later[which] = &targets[landing.start..][..row_length];
                let Some(victim) = landing.victim else {
                    king_moves.take_low_pieces(which, later[which], &mut self.captures);
                    continue;
                };
                self.mix.clear();
                self.mix.add_row(landing.start as u64);
                self.mix.end_batch(sweeper.steps.capture(victim), &[Term::identity()]);
                self.mix.unite(targets, spare);
                later[which] = spare;
            }
            king_moves.add_to(sets, &self.places, later);
        }
        self.captures.add_to(sets, &self.places, &view.victims, &sweeper.steps);
        view.renumber(&sweeper.index.owners, row, sets, &self.places, &mut self.spare);
    }

    /// For each listed place: the lanes with a move to a target. More sets follow, of no meaning.
    pub(super) fn with_move(&self) -> &[S] {
        &self.in_view[0]
    }
}
