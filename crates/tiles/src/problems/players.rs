//! Baseline players. None of them knows about values.

use hissho_job::{Job, Stop};
use hissho_partizan::{Parts, Sum};
use hissho_values::{Player, with_stack};
use smallvec::SmallVec;

use super::field::{Field, State, move_name};
use super::posed::Posed;
use super::random::Random;
use super::splitting;

/// A way to choose a move. All but the last break ties at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Baseline {
    /// Any legal move.
    Random,
    /// Alpha-beta search of so many plies, which then counts each player's moves. With one ply it is
    /// greedy by mobility.
    Search(u32),
    /// Monte Carlo tree search (UCT) with so many random playouts.
    MonteCarlo(u32),
    /// An exact search that splits the board, and looks at so many moves.
    Splitting(u32),
}

const WON: i32 = 1 << 20;

/// The moves of a problem's game.
trait Rules {
    type State: Clone;

    fn options(&mut self, state: &Self::State, player: Player) -> Result<Options<Self>, Stop>;
}

type Options<R> = SmallVec<[<R as Rules>::State; 24]>;

impl Rules for &Field {
    type State = State;

    fn options(&mut self, state: &State, player: Player) -> Result<Options<Self>, Stop> {
        Ok(self.slides(*state, player).iter().map(|slide| slide.next).collect())
    }
}

impl Rules for Parts {
    type State = Sum;

    fn options(&mut self, sum: &Sum, player: Player) -> Result<Options<Self>, Stop> {
        splitting::options(self, sum, player).map(SmallVec::from_vec)
    }
}

impl Baseline {
    /// `None` if there is no legal move. `number` tells the problems of one seed apart.
    pub fn choose(
        self,
        posed: &Posed,
        player: Player,
        [seed, number]: [u64; 2],
        job: &Job,
    ) -> Result<Option<String>, Stop> {
        if let Self::Splitting(effort) = self {
            return splitting::choose(&posed.position, player, effort, job);
        }
        // Inverted, so that a player never draws the numbers that made the problem.
        let random = Random::new(!seed, number);
        if let Some(mut field) = posed.field.as_ref() {
            let slides = field.slides(field.start, player);
            let moves = slides.iter().map(|slide| (move_name(field.ends(slide)), slide.next));
            let moves = moves.collect();
            return self.choose_among(moves, &mut field, player, random, job);
        }
        let mut parts = Parts::new(&posed.position, job)?;
        let mut moves = Vec::new();
        for (name, next) in posed.position.moves(player, job)? {
            moves.push((name, parts.split(&next)?));
        }
        self.choose_among(moves, &mut parts, player, random, job)
    }

    fn choose_among<R: Rules>(
        self,
        mut moves: Vec<(String, R::State)>,
        rules: &mut R,
        player: Player,
        mut random: Random,
        job: &Job,
    ) -> Result<Option<String>, Stop> {
        random.shuffle(&mut moves);
        let (names, options): (Vec<String>, Vec<R::State>) = moves.into_iter().unzip();
        let chosen = match self {
            Self::Search(plies) => {
                let mut best = -2 * WON;
                let mut chosen = 0;
                for (place, option) in options.iter().enumerate() {
                    let deeper = plies.saturating_sub(1);
                    let score = -score(rules, option, !player, deeper, [-2 * WON, -best], job)?;
                    if score > best {
                        best = score;
                        chosen = place;
                    }
                }
                chosen
            }
            Self::MonteCarlo(playouts) if !options.is_empty() => {
                most_visited(rules, &options, player, playouts, &mut random, job)?
            }
            _ => 0,
        };
        Ok(names.into_iter().nth(chosen))
    }
}

/// How good `state` is for `player`, who is to move, by an alpha-beta search of `plies`.
fn score<R: Rules>(
    rules: &mut R,
    state: &R::State,
    player: Player,
    plies: u32,
    [mut floor, ceiling]: [i32; 2],
    job: &Job,
) -> Result<i32, Stop> {
    let options = rules.options(state, player)?;
    if options.is_empty() {
        return Ok(-WON);
    }
    if plies == 0 {
        return Ok(options.len() as i32 - rules.options(state, !player)?.len() as i32);
    }
    job.check()?;
    for next in &options {
        let reply = with_stack(|| score(rules, next, !player, plies - 1, [-ceiling, -floor], job));
        floor = floor.max(-reply?);
        if floor >= ceiling {
            break;
        }
    }
    Ok(floor)
}

struct Node<S> {
    state: S,
    /// Empty until it is visited twice.
    children: std::ops::Range<usize>,
    visits: u32,
    /// The playouts through this node that the player who moved here has won.
    wins: u32,
}

impl<S> Node<S> {
    fn new(state: S) -> Self {
        Self { state, children: 0..0, visits: 0, wins: 0 }
    }

    fn promise(&self, parent_visits: u32) -> f64 {
        let visits = f64::from(self.visits);
        match self.visits {
            0 => f64::INFINITY,
            _ => {
                f64::from(self.wins) / visits
                    + (2.0 * f64::from(parent_visits).ln() / visits).sqrt()
            }
        }
    }
}

/// The index of the option that a Monte Carlo tree search visits most. There must be one.
fn most_visited<R: Rules>(
    rules: &mut R,
    options: &[R::State],
    mover: Player,
    playouts: u32,
    random: &mut Random,
    job: &Job,
) -> Result<usize, Stop> {
    let memory = job.empty_reservation();
    // The root has its children already, so its state is never looked at.
    let root = Node { children: 1..options.len() + 1, ..Node::new(options[0].clone()) };
    let mut tree = Vec::from_iter([root].into_iter().chain(options.iter().cloned().map(Node::new)));
    for _ in 0..playouts {
        job.check()?;
        memory.resize(3 * size_of_val(&tree[..]) as u64)?;
        let mut path = vec![(0, !mover)];
        let mut at = 0;
        let mut player = mover;
        loop {
            if tree[at].children.is_empty() && tree[at].visits > 0 {
                let first = tree.len();
                let mut children = rules.options(&tree[at].state, player)?;
                random.shuffle(&mut children);
                tree.extend(children.into_iter().map(Node::new));
                tree[at].children = first..tree.len();
            }
            let promise = |child: &usize| tree[*child].promise(tree[at].visits);
            let Some(child) = tree[at]
                .children
                .clone()
                .max_by(|one, other| promise(one).total_cmp(&promise(other)))
            else {
                break;
            };
            path.push((child, player));
            at = child;
            player = !player;
        }
        let loser = play_out(rules, tree[at].state.clone(), player, random, job)?;
        for (node, moved) in path {
            tree[node].visits += 1;
            tree[node].wins += u32::from(moved != loser);
        }
    }
    Ok((0..options.len()).max_by_key(|option| tree[option + 1].visits).unwrap_or(0))
}

/// Who loses when both move at random.
fn play_out<R: Rules>(
    rules: &mut R,
    mut state: R::State,
    mut player: Player,
    random: &mut Random,
    job: &Job,
) -> Result<Player, Stop> {
    const CHECK_EVERY: u32 = 64;
    for ply in 1_u32.. {
        let options = rules.options(&state, player)?;
        if options.is_empty() {
            break;
        }
        if ply.is_multiple_of(CHECK_EVERY) {
            job.check()?;
        }
        state = random.pick(&options).clone();
        player = !player;
    }
    Ok(player)
}
