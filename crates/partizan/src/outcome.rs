//! Who wins a position, or a sum of positions, and by which move.

use hashbrown::HashSet;
use hissho_files::Checkpoint;
use hissho_job::{Job, Reservation, Stop};
use hissho_values::{Player, Store, Value};

use crate::analysis::Choice;
use crate::evaluator::Sign;
use crate::position::Position;
use crate::rival::Rival;
use crate::search::{Glance, Play, ProofSink, Root, Team};

/// A position in a sum.
#[derive(Clone)]
pub struct Term {
    /// The position.
    pub position: Position,
    /// The players' roles in it are exchanged.
    pub is_negated: bool,
}

impl Term {
    pub(crate) fn sign(&self) -> Sign {
        if self.is_negated { Sign::Minus } else { Sign::Plus }
    }
}

/// A move in one position of a sum.
#[derive(Clone)]
pub struct FirstMove {
    /// The index of that position among the terms.
    pub term: usize,
    /// As in `b2-d2`.
    pub name: String,
    /// That position after it.
    pub position: Position,
}

/// How a player's start turns out.
#[derive(Clone)]
pub enum Start {
    /// Every move loses.
    Loses,
    /// It wins. The move is missing if it is in the sum's value, or if the player wins a misère
    /// game by having none.
    Wins(Option<FirstMove>),
}

/// A search for the winner of a sum of positions and a value. It keeps what it finds, so that the
/// second player's start, and a proof, build on the first.
///
/// ```
/// use hissho_job::Job;
/// use hissho_partizan::{Play, Position, Search, Start};
/// use hissho_values::{Player, Store};
///
/// let job = Job::default();
/// let store = Store::new(&job)?;
/// let position = Position::parse("domineering", "...|...|...")?;
/// let mut search = Search::new(&position, Play::Normal, None, &store, &job)?;
/// assert!(matches!(search.start(Player::Left)?, Start::Wins(Some(_))));
/// # Ok::<(), hissho_text::Fault>(())
/// ```
pub struct Search<'a> {
    terms: Vec<Position>,
    root: Root,
    team: Team<'a>,
    /// For each player whose start has been searched, their moves.
    first_moves: [Vec<(FirstMove, Glance)>; 2],
    rival: Option<Rival>,
    memory: Reservation,
    store: &'a Store,
    job: &'a Job,
}

impl<'a> Search<'a> {
    /// A search of one position. It goes on from a `checkpoint` of the same position and play.
    pub fn new(
        position: &Position,
        play: Play,
        checkpoint: Option<&'a Checkpoint>,
        store: &'a Store,
        job: &'a Job,
    ) -> Result<Self, Stop> {
        let root = Root { positions: vec![(position.shared(), Sign::Plus)], value: Value::ZERO };
        let team = Team::new(&root, play, checkpoint, store, job)?;
        // Smaller boards are held in machine words.
        const BYTES_IN_HUGE_BOARD: usize = 256;
        let may_add_up = play == Play::Normal
            && (position.bytes() > BYTES_IN_HUGE_BOARD
                || team.glance(&root, Player::Left)?.has_several_large_parts);
        let rival = may_add_up.then(|| Rival::new(position));
        Ok(Self { rival, ..Self::with_team(vec![position.clone()], root, team, store, job) })
    }

    /// A search under normal play of `value` and some positions.
    pub fn of_sum(
        terms: &[Term],
        value: Value,
        store: &'a Store,
        job: &'a Job,
    ) -> Result<Self, Stop> {
        let signed = |term: &Term| (term.position.shared(), term.sign());
        let root = Root { positions: terms.iter().map(signed).collect(), value };
        let team = Team::new(&root, Play::Normal, None, store, job)?;
        let terms = terms.iter().map(|term| term.position.clone()).collect();
        Ok(Self::with_team(terms, root, team, store, job))
    }

    fn with_team(
        terms: Vec<Position>,
        root: Root,
        team: Team<'a>,
        store: &'a Store,
        job: &'a Job,
    ) -> Self {
        let memory = job.empty_reservation();
        Self { terms, root, team, first_moves: Default::default(), rival: None, memory, store, job }
    }

    /// Whether `starter` wins.
    pub(crate) fn wins(&self, starter: Player) -> Result<bool, Stop> {
        self.job.stage(format!("{starter} starts"), None);
        self.team.wins(&self.root, starter)
    }

    /// Whether `starter` wins, and by which move.
    pub fn start(&mut self, starter: Player) -> Result<Start, Stop> {
        self.list_first_moves(starter)?;
        if let Some(rival) = &mut self.rival {
            let search = |length| self.team.try_for(length, &self.root, starter);
            if let Some(analysis) = rival.race(search, self.store, self.job)? {
                let winner = analysis.moves[starter].iter().find(|choice| choice.winning);
                return Ok(winner.map_or(Start::Loses, |Choice { name, position, .. }| {
                    Start::Wins(Some(FirstMove {
                        term: 0,
                        name: name.clone(),
                        position: position.clone(),
                    }))
                }));
            }
        }
        if !self.wins(starter)? {
            return Ok(Start::Loses);
        }
        // A move in the written value has no name.
        let mut moves = Vec::new();
        for (played, glance) in &self.first_moves[starter] {
            moves.push((Some(played), self.root_after(played), *glance));
        }
        for value in self.store.options_of(self.root.value, starter)? {
            let root = Root { value, ..self.root.clone() };
            let glance = self.team.glance(&root, !starter)?;
            moves.push((None, root, glance));
        }
        // The winning move is nearly always in the table. If not, it was probably in a small part,
        // or else the margins showed it.
        let large_parts = self.team.glance(&self.root, starter)?.large_parts;
        moves.retain(|&(_, _, glance)| self.team.known(glance) != Some(true));
        moves.sort_by_key(|&(played, _, glance)| match self.team.known(glance) {
            Some(_) => (false, played.is_none(), 0),
            None => (true, glance.large_parts != large_parts, -glance.prospects),
        });
        for (played, root, _) in moves {
            if !self.team.wins(&root, !starter)? {
                return Ok(Start::Wins(played.cloned()));
            }
        }
        Ok(Start::Wins(None))
    }

    /// Whether `mover` wins by this move.
    pub fn is_winning(&self, played: &FirstMove, mover: Player) -> Result<bool, Stop> {
        Ok(!self.team.wins(&self.root_after(played), !mover)?)
    }

    /// Every winning move of `starter`, unless there are more than `most`.
    pub fn winning_moves(
        &mut self,
        starter: Player,
        most: usize,
    ) -> Result<Option<Vec<FirstMove>>, Stop> {
        self.list_first_moves(starter)?;
        let mut moves = Vec::from_iter(&self.first_moves[starter]);
        moves.sort_by_key(|(_, glance)| -glance.prospects);
        let mut winning = Vec::new();
        for (played, _) in moves {
            if self.is_winning(played, starter)? {
                winning.push(played.clone());
            }
            if winning.len() > most {
                return Ok(None);
            }
        }
        Ok(Some(winning))
    }

    /// From now on, every large part but the largest is replaced by its value. That suits a sum of
    /// several parts whose values are simple.
    pub fn prefer_values(&self) {
        self.team.prepare_for_values();
    }

    /// The moves of `starter`, the likeliest to win first. Of those that lead to the same game by
    /// a symmetry, it has only one.
    pub fn distinct_moves(&mut self, starter: Player) -> Result<Vec<FirstMove>, Stop> {
        self.list_first_moves(starter)?;
        let mut moves: Vec<_> = self.first_moves[starter].iter().collect();
        moves.sort_by_key(|(_, glance)| -glance.prospects);
        let mut seen = HashSet::new();
        moves.retain(|(_, glance)| seen.insert(glance.key));
        Ok(moves.into_iter().map(|(played, _)| played.clone()).collect())
    }

    fn list_first_moves(&mut self, starter: Player) -> Result<(), Stop> {
        self.first_moves[starter].clear();
        for (term, from) in self.terms.iter().enumerate() {
            let (_, sign) = self.root.positions[term];
            for (name, position) in from.moves(sign.role_of(starter), self.job)? {
                self.job.check()?;
                self.memory.grow(position.bytes() as u64)?;
                let played = FirstMove { term, name, position };
                let glance = self.team.glance(&self.root_after(&played), !starter)?;
                self.first_moves[starter].push((played, glance));
            }
        }
        Ok(())
    }

    fn root_after(&self, played: &FirstMove) -> Root {
        let mut root = self.root.clone();
        root.positions[played.term].0 = played.position.shared();
        root
    }

    /// The first moves of `starter`, each with whether it wins if that is settled. There are none
    /// before that start is searched.
    pub fn first_moves(&self, starter: Player) -> impl Iterator<Item = (&FirstMove, Option<bool>)> {
        let moves = self.first_moves[starter].iter();
        moves.map(|(played, glance)| (played, self.team.known(*glance).map(|wins| !wins)))
    }

    /// Gives `sink` the lines of a proof of these starts, which this search has found.
    pub fn prove(&self, starts: &[(Player, Start)], sink: ProofSink<'_>) -> Result<(), Stop> {
        let mut goals = Vec::new();
        for (starter, start) in starts {
            match start {
                Start::Loses => goals.push((self.root.clone(), !*starter)),
                Start::Wins(Some(played)) => goals.push((self.root_after(played), *starter)),
                Start::Wins(None) => {}
            }
        }
        self.team.prove(&goals, sink)
    }
}
