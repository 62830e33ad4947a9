//! The rules by which a claim follows from earlier ones. A claim says that Left wins a sum, moving
//! first or moving second.

use hissho_job::{Reservation, Stop};

use super::context::Context;
use super::margins::Margins;
use super::normal_form::{NormalForm, Sum};
use super::player::{Play, Player};
use super::row::{Reason, Total};
use super::term::{Term, Turn};
use crate::refusal::{Refusal, require};

/// For each byte of a row: enough for its words and terms, and for splitting one of its positions.
pub(super) const WORKING_BYTES: u64 = 128;

struct Claim {
    turn: Turn,
    sum: NormalForm,
}

/// The games and claims so far, all of which hold.
pub(super) struct Claims<'a> {
    pub(super) context: Context<'a>,
    proved: Vec<Claim>,
    memory: Reservation,
}

/// A term of the claim that is being checked.
struct Known<'a> {
    term: &'a Term,
    margins: Margins,
    form: NormalForm,
}

impl<'a> Claims<'a> {
    pub(super) fn new(context: Context<'a>) -> Self {
        Self { memory: context.job.empty_reservation(), context, proved: Vec::new() }
    }

    /// Whether some claim says that Left wins `sum` when Right starts.
    pub(super) fn has_second(&self, sum: &NormalForm) -> bool {
        // A proof ends with its goals.
        self.proved.iter().rev().any(|claim| claim.turn == Turn::Second && claim.sum == *sum)
    }

    /// The turn and the sum of the claim with this number.
    pub(super) fn cited(&self, number: usize) -> Result<(Turn, &NormalForm), Refusal> {
        require!((1..=self.proved.len()).contains(&number), "{number} is not an earlier claim");
        let claim = &self.proved[number - 1];
        Ok((claim.turn, &claim.sum))
    }

    /// Takes in the next claim, if it holds.
    pub(super) fn add(
        &mut self,
        turn: Turn,
        terms: &[Term],
        reason: &Reason,
    ) -> Result<(), Refusal> {
        let sum = self.check(turn, terms, reason)?;
        self.memory.grow(sum.bytes() + 3 * (size_of::<Claim>() - size_of_val(&sum)) as u64)?;
        self.proved.push(Claim { turn, sum });
        let games = &mut self.context.games;
        match *terms {
            [Term::Game(index)] => games.margins_mut(index).improve(turn, 0),
            [Term::Game(index), Term::Integer(integer)]
            | [Term::Integer(integer), Term::Game(index)] => {
                games.margins_mut(index).improve(turn, -integer);
            }
            _ => {}
        }
        Ok(())
    }

    /// Checks a claim, and gives the normal form of its sum.
    fn check(&self, turn: Turn, terms: &[Term], reason: &Reason) -> Result<NormalForm, Refusal> {
        let memory = self.context.job.empty_reservation();
        let mut known = Vec::with_capacity(terms.len());
        let mut sum = Sum::new(&self.context);
        for term in terms {
            let form = NormalForm::of(term, &self.context)?;
            memory.grow(form.bytes() + size_of::<Known<'_>>() as u64)?;
            sum.add(&form)?;
            known.push(Known { term, margins: self.context.margins(term), form });
        }
        let sum = sum.normal_form();
        memory.grow(sum.bytes())?;

        match reason {
            Reason::Plain => {
                require!(self.context.play == Play::Normal, "under misère play no sum is plain");
                let is_plain = margins_of(&known).show_win(turn) || self.is_won_integer(&sum, turn);
                require!(is_plain, "the sum is not plain");
            }
            Reason::Total(total) => {
                require!(self.total(total, turn)? == sum, "the sum does not equal the total");
            }
            Reason::Moves(totals) if turn == Turn::First => {
                self.check_left_moves(&known, totals)?
            }
            Reason::Moves(totals) => self.check_right_moves(&known, totals)?,
        }
        Ok(sum)
    }

    /// Left moves first, and wins by some move to a sum that Left wins moving second.
    fn check_left_moves(&self, terms: &[Known<'_>], totals: &[Total]) -> Result<(), Refusal> {
        let won = self.won_sums(totals, Turn::Second)?;
        let mut can_move = false;
        for (index, known) in terms.iter().enumerate() {
            let has_winning_move = self.context.any_option(known.term, Player::Left, |option| {
                can_move = true;
                self.is_won(terms, index, option, &won)
            })?;
            if has_winning_move {
                return Ok(());
            }
        }
        require!(
            self.context.play == Play::Misere && !can_move,
            "no move of Left leads to a plain sum or to one of the totals"
        );
        Ok(())
    }

    /// Right moves first, and each move leads to a sum that Left wins moving first.
    fn check_right_moves(&self, terms: &[Known<'_>], totals: &[Total]) -> Result<(), Refusal> {
        let won = self.won_sums(totals, Turn::First)?;
        let mut can_move = false;
        for (index, known) in terms.iter().enumerate() {
            let mut unanswered = None;
            self.context.any_option(known.term, Player::Right, |option| {
                can_move = true;
                if !self.is_won(terms, index, option, &won)? {
                    unanswered = Some(option.clone());
                }
                Ok(unanswered.is_some())
            })?;
            if let Some(option) = unanswered {
                let term = known.term;
                return Err(Refusal::Wrong(format!(
                    "Right's move from `{term}` to `{option}` has no answer"
                )));
            }
        }
        require!(
            self.context.play == Play::Normal || can_move,
            "Right has no move, and so wins under misère play"
        );
        Ok(())
    }

    /// Whether the sum of `terms`, with `option` in place of the one at `index`, is plain or `won`.
    fn is_won(
        &self,
        terms: &[Known<'_>],
        index: usize,
        option: &Term,
        won: &WonSums,
    ) -> Result<bool, Stop> {
        self.context.job.check()?;
        let before = &terms[..index];
        let after = &terms[index + 1..];
        let margins = self.context.margins(option).plus(margins_of(before)).plus(margins_of(after));
        if margins.show_win(won.turn) {
            return Ok(true);
        }
        let mut sum = Sum::new(&self.context);
        sum.add_term(option)?;
        for known in before.iter().chain(after) {
            sum.add(&known.form)?;
        }
        let sum = sum.normal_form();
        Ok(self.is_won_integer(&sum, won.turn) || won.sorted.binary_search(&sum).is_ok())
    }

    fn is_won_integer(&self, sum: &NormalForm, turn: Turn) -> bool {
        self.context.play == Play::Normal
            && sum.summands.is_empty()
            && Margins::of_integer(sum.integer).show_win(turn)
    }

    fn won_sums(&self, totals: &[Total], turn: Turn) -> Result<WonSums, Refusal> {
        let memory = self.context.job.empty_reservation();
        let mut sorted = Vec::with_capacity(totals.len());
        for total in totals {
            let sum = self.total(total, turn)?;
            memory.grow(sum.bytes())?;
            sorted.push(sum);
        }
        sorted.sort_unstable();
        Ok(WonSums { turn, sorted, _memory: memory })
    }

    /// The sum of some earlier claims, which must show that Left wins it with this turn. Left
    /// replies in the sum of each `second` claim, and can start in that of just one `first` claim.
    fn total(&self, numbers: &[usize], turn: Turn) -> Result<NormalForm, Refusal> {
        require!(
            self.context.play == Play::Normal || numbers.len() == 1,
            "under misère play a total is one claim"
        );
        let mut sum = Sum::new(&self.context);
        let mut firsts = 0;
        for &number in numbers {
            let (cited_turn, cited_sum) = self.cited(number)?;
            sum.add(cited_sum)?;
            if cited_turn == Turn::First {
                firsts += 1;
            }
        }
        require!(firsts <= 1, "a total has more than one `first` claim");
        let kind = if firsts == 1 { Turn::First } else { Turn::Second };
        require!(kind == turn, "a total is of kind `{kind}` where one of kind `{turn}` is needed");
        Ok(sum.normal_form())
    }
}

/// The totals of one row: sums that Left wins with this turn.
struct WonSums {
    turn: Turn,
    sorted: Vec<NormalForm>,
    _memory: Reservation,
}

fn margins_of(terms: &[Known<'_>]) -> Margins {
    let mut margins = Margins::of_integer(0);
    for known in terms {
        margins = margins.plus(known.margins);
    }
    margins
}
