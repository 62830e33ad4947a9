//! Baseline players. None of them knows about values.

use hissho_job::{Job, Stop};
use hissho_values::Player;

use super::field::{Field, State, move_name};
use super::random::Random;

/// A way to choose a move. Each breaks ties at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Baseline {
    /// Any legal move.
    Random,
    /// Alpha-beta search of so many plies, which then counts each player's moves. With one ply it is
    /// greedy by mobility.
    Search(u32),
    /// Monte Carlo tree search (UCT) with so many random playouts.
    MonteCarlo(u32),
}

const WON: i32 = 1 << 20;

impl Baseline {
    /// `None` if there is no legal move. `number` tells the problems of one seed apart.
    pub fn choose(
        self,
        field: &Field,
        player: Player,
        [seed, number]: [u64; 2],
        job: &Job,
    ) -> Result<Option<String>, Stop> {
        // Inverted, so that a player never draws the numbers that made the problem.
        let mut slides = field.slides(field.start, player);
        let mut random = Random::new(!seed, number);
        random.shuffle(&mut slides);
        let options: Vec<State> = slides.iter().map(|slide| slide.next).collect();
        let chosen = match self {
            Self::Random => 0,
            Self::Search(plies) => {
                let mut best = (-2 * WON, 0);
                for (place, &option) in options.iter().enumerate() {
                    let score = -score(
                        field,
                        option,
                        !player,
                        plies.saturating_sub(1),
                        [-2 * WON, -best.0],
                        job,
                    )?;
                    if score > best.0 {
                        best = (score, place);
                    }
                }
                best.1
            }
            Self::MonteCarlo(playouts) => {
                most_visited(field, &options, player, playouts, &mut random, job)?
            }
        };
        Ok(slides.get(chosen).map(|slide| move_name(field.ends(slide))))
    }
}

/// For the player to move.
fn score(
    field: &Field,
    state: State,
    player: Player,
    plies: u32,
    [mut floor, ceiling]: [i32; 2],
    job: &Job,
) -> Result<i32, Stop> {
    let slides = field.slides(state, player);
    if slides.is_empty() {
        return Ok(-WON);
    }
    if plies == 0 {
        return Ok(slides.len() as i32 - field.slides(state, !player).len() as i32);
    }
    job.check()?;
    for slide in slides {
        floor = floor.max(-score(field, slide.next, !player, plies - 1, [-ceiling, -floor], job)?);
        if floor >= ceiling {
            break;
        }
    }
    Ok(floor)
}

struct Node {
    state: State,
    /// Empty until it is visited twice.
    children: std::ops::Range<usize>,
    visits: u32,
    /// For the player who moved here.
    wins: u32,
}

impl Node {
    fn new(state: State) -> Self {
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

fn most_visited(
    field: &Field,
    options: &[State],
    mover: Player,
    playouts: u32,
    random: &mut Random,
    job: &Job,
) -> Result<usize, Stop> {
    let memory = job.empty_reservation();
    let root = Node { children: 1..options.len() + 1, ..Node::new(field.start) };
    let mut tree: Vec<Node> =
        [root].into_iter().chain(options.iter().copied().map(Node::new)).collect();
    for _ in 0..playouts {
        job.check()?;
        memory.resize(2 * size_of_val(&tree[..]) as u64)?;
        let mut path = vec![(0, !mover)];
        let mut at = 0;
        let mut player = mover;
        loop {
            if tree[at].children.is_empty() && tree[at].visits > 0 {
                let first = tree.len();
                let mut slides = field.slides(tree[at].state, player);
                random.shuffle(&mut slides);
                tree.extend(slides.iter().map(|slide| Node::new(slide.next)));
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
        let loser = play_out(field, tree[at].state, player, random);
        for (node, moved) in path {
            tree[node].visits += 1;
            tree[node].wins += u32::from(moved != loser);
        }
    }
    Ok((0..options.len()).max_by_key(|option| tree[option + 1].visits).unwrap_or(0))
}

/// Who loses when both move at random.
fn play_out(field: &Field, mut state: State, mut player: Player, random: &mut Random) -> Player {
    loop {
        let slides = field.slides(state, player);
        if slides.is_empty() {
            return player;
        }
        state = random.pick(&slides).next;
        player = !player;
    }
}
