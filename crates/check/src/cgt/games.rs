//! The games that a proof writes out. Two with the same sets of options have the same *form*.

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};

use super::margins::Margins;
use super::player::Player;
use super::term::{Integer, Term};

/// An option with its spelling forgotten.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum FormOption {
    Integer(Integer),
    Form(usize),
}

/// Both lists are sorted, and have no repeats.
#[derive(PartialEq, Eq, Hash)]
struct Form {
    left: Vec<FormOption>,
    right: Vec<FormOption>,
}

struct Game {
    left: Vec<Term>,
    right: Vec<Term>,
    /// The number of its form.
    form: usize,
    /// The number of its negative's form, which need not be written anywhere.
    negative_form: usize,
}

pub(super) struct Games {
    written: Vec<Game>,
    form_numbers: HashMap<Form, usize>,
    /// For each form, the best that the claims so far have shown.
    margins: Vec<Margins>,
    memory: Reservation,
}

impl Games {
    pub(super) fn new(job: &Job) -> Self {
        Self {
            written: Vec::new(),
            form_numbers: HashMap::new(),
            margins: Vec::new(),
            memory: job.empty_reservation(),
        }
    }

    pub(super) fn count(&self) -> usize {
        self.written.len()
    }

    /// Adds the game with these options, which are integers and earlier games.
    pub(super) fn add(&mut self, left: Vec<Term>, right: Vec<Term>) -> Result<(), Stop> {
        // A growing table is held twice while it moves, and the new one is twice as large.
        const GAME_BYTES: usize =
            4 * (size_of::<Game>() + 2 * (size_of::<(Form, usize)>() + size_of::<Margins>()));
        const OPTION_BYTES: usize = size_of::<Term>() + 2 * size_of::<FormOption>();
        let options = left.capacity() + right.capacity();
        self.memory.grow((GAME_BYTES + options * OPTION_BYTES) as u64)?;

        let form = Form { left: self.set_of(&left, false), right: self.set_of(&right, false) };
        let negative = Form { left: self.set_of(&right, true), right: self.set_of(&left, true) };
        let form = self.number_of(form);
        let negative_form = self.number_of(negative);
        self.written.push(Game { left, right, form, negative_form });
        Ok(())
    }

    /// The set of these options, or of their negatives.
    fn set_of(&self, options: &[Term], negates: bool) -> Vec<FormOption> {
        let mut set = Vec::with_capacity(options.len());
        for option in options {
            set.push(match *option {
                Term::Integer(integer) if negates => FormOption::Integer(-integer),
                Term::Integer(integer) => FormOption::Integer(integer),
                Term::Game(index) if negates => FormOption::Form(self.negative_form(index)),
                Term::Game(index) => FormOption::Form(self.form(index)),
                Term::Position { .. } => unreachable!("a `game` line has no positions"),
            });
        }
        set.sort_unstable();
        set.dedup();
        set
    }

    fn number_of(&mut self, form: Form) -> usize {
        let next = self.form_numbers.len();
        let number = *self.form_numbers.entry(form).or_insert(next);
        if number == next {
            self.margins.push(Margins::default());
        }
        number
    }

    pub(super) fn options(&self, index: usize, player: Player) -> &[Term] {
        player.pick(&self.written[index].left, &self.written[index].right)
    }

    pub(super) fn form(&self, index: usize) -> usize {
        self.written[index].form
    }

    pub(super) fn negative_form(&self, index: usize) -> usize {
        self.written[index].negative_form
    }

    pub(super) fn margins(&self, index: usize) -> Margins {
        self.margins[self.form(index)]
    }

    pub(super) fn margins_mut(&mut self, index: usize) -> &mut Margins {
        &mut self.margins[self.written[index].form]
    }
}
