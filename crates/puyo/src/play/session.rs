//! The state of a match, and the moves that a person types.

use std::sync::Arc;

use hissho_files::{Document, DocumentError};
use hissho_job::{Job, Reservation};
use hissho_text as text;
use hissho_text::InputError;

use super::error::Unplayable;
use super::table::Table;
use crate::field::{Chain, Field};
use crate::game::{Color, Game, Pair, letter, pair, read_pair};
use crate::plan::Side;
use crate::proof::Verdict;
use crate::thesis::Adversary;

#[derive(Clone)]
enum Opponent {
    Thesis(Adversary),
    Proof(Arc<(Table, Reservation)>),
}

/// The state of a match. Clones share the opponent.
#[derive(Clone)]
pub struct Match {
    game: Game,
    opponent: Opponent,
    field: Field,
    queue: Vec<Pair>,
    /// The opponent had no pair to deal.
    is_over: bool,
}

fn incomplete() -> DocumentError {
    DocumentError::Damaged("the proof has no answer here, so it is wrong".to_owned())
}

impl Match {
    fn new(game: Game, opponent: Opponent) -> Result<Self, Unplayable> {
        let mut new = Self {
            game,
            opponent,
            field: Field::empty(game.width),
            queue: Vec::new(),
            is_over: false,
        };
        new.fill_queue()?;
        Ok(new)
    }

    /// The caller places the pairs that `adversary` deals.
    pub fn against(adversary: Adversary, game: Game) -> Result<Self, Unplayable> {
        adversary.check(game)?;
        Self::new(game, Opponent::Thesis(adversary))
    }

    /// The caller takes the side that loses by the proof in this text.
    pub fn against_proof(text: &str, job: &Job) -> Result<Self, Unplayable> {
        let file = Document::parse(text)?;
        let memory = job.reserve(text.len() as u64 + Table::ROW_BYTES * file.rows.len() as u64)?;
        let table = Table::read(&file, job)?;
        Self::new(table.claim.game, Opponent::Proof(Arc::new((table, memory))))
    }

    /// The rules.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The height that the opponent keeps to, if it is a strategy of the player's.
    pub fn height(&self) -> Option<u32> {
        let Opponent::Proof(proof) = &self.opponent else { return None };
        match proof.0.claim.verdict {
            Verdict::Player { height } => Some(height),
            Verdict::Adversary => None,
        }
    }

    /// The caller's side.
    pub fn side(&self) -> Side {
        match &self.opponent {
            Opponent::Proof(proof) if proof.0.claim.verdict != Verdict::Adversary => {
                Side::Adversary
            }
            _ => Side::Player,
        }
    }

    /// The settled field.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The known pairs, the next to fall first.
    pub fn queue(&self) -> Vec<String> {
        self.queue.iter().map(|pair| pair.map(letter).iter().collect()).collect()
    }

    /// Whether one of the thesis's adversaries has run out of colours.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    fn fill_queue(&mut self) -> Result<(), Unplayable> {
        while self.side() == Side::Player
            && self.queue.len() <= self.game.lookahead
            && !self.is_over
        {
            let deal = match &self.opponent {
                Opponent::Thesis(adversary) => {
                    adversary.deals(self.game, &self.field, &self.queue).first().copied()
                }
                Opponent::Proof(proof) => {
                    Some(proof.0.deal(&self.field, &self.queue).ok_or_else(incomplete)?)
                }
            };
            self.is_over = deal.is_none();
            self.queue.extend(deal);
        }
        Ok(())
    }

    /// Makes the caller's move and the opponent's reply; after an error, nothing has changed.
    /// There is no chain while the opening pairs are dealt.
    pub fn play(&mut self, typed: &str, job: &Job) -> Result<Option<Chain>, Unplayable> {
        let typed = text::to_narrow(typed).to_uppercase();
        let mut next = self.clone();
        let landings = match (&self.opponent, self.side()) {
            _ if self.is_over => return Err(InputError::new("the match is over").into()),
            (Opponent::Proof(proof), Side::Adversary) => {
                next.queue.push(self.read_deal(typed.trim())?);
                let place = |&dealt: &Pair| {
                    proof.0.landings(&self.field, &self.queue, dealt).ok_or_else(incomplete)
                };
                next.queue.get(self.game.lookahead).map(place).transpose()?
            }
            _ => Some(self.read_placement(&typed)?),
        };
        let mut chain = None;
        if let Some(landings) = landings {
            next.queue.remove(0);
            next.field.land(landings);
            chain = Some(next.field.settle(job)?);
        }
        next.fill_queue()?;
        *self = next;
        Ok(chain)
    }

    fn read_deal(&self, typed: &str) -> Result<Pair, InputError> {
        let deal = read_pair(typed).map(|[one, other]| pair(one, other));
        deal.filter(|deal| self.game.pairs().contains(deal)).ok_or_else(|| {
            let last = letter(self.game.colors - 1);
            let kind = if self.game.doubles { "" } else { " different" };
            InputError::new(format!("deal two{kind} colours from A to {last}"))
        })
    }

    /// `2` stands the pair in column 2, its first colour below; `2 3` lays it flat. Naming the
    /// colours, as in `BA 2`, sets their order.
    fn read_placement(&self, typed: &str) -> Result<[(usize, Color); 2], InputError> {
        let falling = self.queue[0];
        let width = self.game.width;
        let named: String = typed.chars().filter(char::is_ascii_alphabetic).collect();
        let colors = if named.is_empty() { Some(falling) } else { read_pair(&named) };
        let colors = colors.filter(|&[one, other]| pair(one, other) == falling);
        let words =
            typed.split(|symbol: char| symbol.is_ascii_alphabetic() || " ,\n".contains(symbol));
        let numbers: Option<Vec<usize>> =
            words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect();
        let columns = match numbers.as_deref() {
            Some(&[both @ 11..=99]) if width < 10 => Some([both / 10, both % 10]),
            Some(&[both]) => Some([both; 2]),
            Some(&[first, second]) => Some([first, second]),
            _ => None,
        };
        let columns = columns
            .filter(|[x, y]| x.abs_diff(*y) <= 1 && [x, y].iter().all(|x| (1..=width).contains(x)));
        colors.zip(columns).map(|([one, other], [x, y])| [(x - 1, one), (y - 1, other)]).ok_or_else(|| {
            let [one, other] = falling.map(letter);
            InputError::new(format!(
                "give a column from 1 to {width} to stand {one}{other} there, {other}{one} and a column to put {other} below, or two neighbouring columns to lay it flat"
            ))
        })
    }
}
