//! Games as Suetsugu's papers define them: trees of options, compared only by playing them out.

use std::collections::HashMap;

/// A tree's number. Equal trees have the same one.
pub(super) type Form = usize;
/// Left's options and Right's, each in rising order.
type Options = [Vec<Form>; 2];

const LEFT: usize = 0;
const RIGHT: usize = 1;

#[derive(Default)]
pub(super) struct Forms {
    options: Vec<Options>,
    numbers: HashMap<Options, Form>,
    wins: HashMap<(Form, Form, usize), bool>,
}

impl Forms {
    fn form(&mut self, mut options: Options) -> Form {
        for side in &mut options {
            side.sort_unstable();
            side.dedup();
        }
        *self.numbers.entry(options.clone()).or_insert_with(|| {
            self.options.push(options);
            self.options.len() - 1
        })
    }

    /// Every form in which each player has at most `most` of these `options`.
    pub(super) fn with_options(&mut self, options: &[Form], most: usize) -> Vec<Form> {
        let mut sides = vec![Vec::new()];
        for &option in options {
            let roomy = sides.iter().filter(|side| side.len() < most);
            sides.extend(Vec::from_iter(roomy.map(|side| [&side[..], &[option]].concat())));
        }
        let pairs = sides.iter().flat_map(|left| sides.iter().map(move |right| [left, right]));
        pairs.map(|sides| self.form(sides.map(Vec::clone))).collect()
    }

    pub(super) fn negative(&mut self, form: Form) -> Form {
        let [left, right] = self.options[form].clone();
        let options =
            [right, left].map(|side| side.iter().map(|&one| self.negative(one)).collect());
        self.form(options)
    }

    fn wins_moving_first(&mut self, one: Form, other: Form, player: usize) -> bool {
        if let Some(&known) = self.wins.get(&(one, other, player)) {
            return known;
        }
        let in_one = self.options[one][player].iter().map(|&option| (option, other));
        let in_other = self.options[other][player].iter().map(|&option| (one, option));
        let moves = Vec::from_iter(in_one.chain(in_other));
        let wins =
            moves.iter().any(|&(one, other)| !self.wins_moving_first(one, other, 1 - player));
        self.wins.insert((one, other, player), wins);
        wins
    }

    /// Whether Left wins the sum moving first, and moving second.
    pub(super) fn left_wins(&mut self, one: Form, other: Form) -> [bool; 2] {
        [self.wins_moving_first(one, other, LEFT), !self.wins_moving_first(one, other, RIGHT)]
    }

    /// Whether `player` wins the difference moving second, which Theorem 1 ties to the order.
    fn is_as_good(&mut self, one: Form, other: Form, player: usize) -> bool {
        let negative = self.negative(other);
        !self.wins_moving_first(one, negative, 1 - player)
    }

    pub(super) fn is_at_least(&mut self, one: Form, other: Form) -> bool {
        self.is_as_good(one, other, LEFT)
    }

    /// Every form that one use of Theorem 2 or 3 gives: a dominated option goes, or a reversible one
    /// is bypassed.
    pub(super) fn simplifications(&mut self, form: Form) -> Vec<Form> {
        let options = self.options[form].clone();
        let mut simpler = Vec::new();
        for player in [LEFT, RIGHT] {
            for &option in &options[player] {
                let mut rest = options.clone();
                rest[player].retain(|&other| other != option);
                if rest[player].iter().any(|&other| self.is_as_good(other, option, player)) {
                    simpler.push(self.form(rest.clone()));
                }
                for reply in self.options[option][1 - player].clone() {
                    if self.is_as_good(form, reply, player) {
                        let mut bypassed = rest.clone();
                        bypassed[player].extend(&self.options[reply][player]);
                        simpler.push(self.form(bypassed));
                    }
                }
            }
        }
        simpler
    }

    /// Simplifies as far as possible. The options must be canonical.
    pub(super) fn canonical(&mut self, form: Form) -> Form {
        self.simplifications(form).first().map_or(form, |&simpler| self.canonical(simpler))
    }

    /// The canonical forms that these lead to, each once.
    pub(super) fn canonical_forms(&mut self, forms: &[Form]) -> Vec<Form> {
        let mut canonical = Vec::from_iter(forms.iter().map(|&form| self.canonical(form)));
        canonical.sort_unstable();
        canonical.dedup();
        canonical
    }

    /// In braces, as the calculator reads it.
    pub(super) fn text(&self, form: Form) -> String {
        let side =
            |side: &Vec<Form>| Vec::from_iter(side.iter().map(|&one| self.text(one))).join(",");
        format!("{{{}}}", self.options[form].each_ref().map(side).join("|"))
    }
}
