//! The splits and symmetries keep the game tree, and make the normal forms meet that should.

use hissho_job::Job;

use super::Random;
use super::trees::Trees;
use crate::cgt::context::Context;
use crate::cgt::normal_form::{Base, NormalForm, Sum};
use crate::cgt::player::{Play, Player};
use crate::cgt::row::Row;
use crate::cgt::rulesets::{self, named};
use crate::cgt::term::Term;

#[test]
fn a_normal_form_has_the_tree_of_the_whole_board() {
    let job = Job::with_threads(1);
    for ruleset in rulesets::ALL {
        let context = Context::new(ruleset, Play::Misere, &job);
        let mut trees = Trees::new(ruleset, Play::Misere);
        let mut random = Random::new();
        let mut splits = 0;
        for _ in 0..400 {
            for grid in [random.position(ruleset), random.grid(ruleset)] {
                let term = Term::Position { grid, role: random.pick(&Player::BOTH) };
                let form = NormalForm::of(&term, &context).unwrap();
                let sum = trees.sum_of(&form);
                assert_eq!(sum, trees.term(&term, &context), "{} {term}", ruleset.name());
                splits += usize::from(form.summands.len() > 1);
            }
        }
        let is_one_heap = ruleset.name() == "partizan-subtraction";
        assert!(is_one_heap || splits >= 20, "only {splits} positions of {} split", ruleset.name());
    }
}

#[test]
fn a_part_and_all_its_images_have_one_summand() {
    let job = Job::with_threads(1);
    for ruleset in rulesets::ALL {
        let context = Context::new(ruleset, Play::Misere, &job);
        let form_of =
            |grid, role| NormalForm::of(&Term::Position { grid, role }, &context).unwrap();
        let mut random = Random::new();
        for _ in 0..400 {
            for summand in form_of(random.grid(ruleset), Player::Left).summands {
                let Base::Part(part) = &summand.base else { panic!("a position has a game") };
                let alone = form_of(part.clone(), Player::Left);
                assert_eq!(alone.summands.len(), 1, "{part} splits again");
                assert_eq!(alone.summands[0].base, summand.base, "{part}");
                for &symmetry in ruleset.symmetries() {
                    let image = part.image(symmetry);
                    if let Some(negative) = ruleset.negative(&image) {
                        assert_eq!(form_of(negative, Player::Right), alone, "{part}");
                    }
                    assert_eq!(form_of(image, Player::Left), alone, "{part}");
                }
            }
        }
    }
}

#[test]
fn sums_that_must_count_as_equal() {
    let cases = [
        ("tiles", "+oLR.G|o....", "-L|R|o"),
        ("tiles", "+oLG.Ro", "+GLo +oR"),
        ("lattice", "+oL+R.|L...D|oD.L+", "-+Ro"),
        ("lattice-original", "+oD+.oL+|L......|oR...R+", "+oD+ -o|R|+"),
        ("door", "+ol+.or+R.", "+ol+ +or+"),
        ("konane", "+xo.|...|xo.", "+xo. -ox."),
        ("konane", "+xo.|...|ox.", ""),
        ("domineering", "+..#.|###. n1 n2", "n3"),
        ("domineering", "+...|##.", "-..|._|._"),
        ("cram", "+..#.|###.", ""),
        ("amazons", "+x.#o|###.|..##", "n0"),
        ("amazons", "+x#x|#.#", "-o_|_.|o_"),
        ("clobber", "+xo.ox.xxo.xx", "-xoo"),
        ("nogo", "+..xo...", "+x.. -x..."),
        ("toads-and-frogs", "+ft.ttff|tt..ttf", "+t. -..ff"),
        ("toads-and-frogs", "+t.f|t.f", ""),
        ("toppling-dominoes", "+lle.r|.err.", "-l"),
    ];
    let job = Job::with_threads(1);
    for (name, one, other) in cases {
        let context = Context::new(named(name).unwrap(), Play::Normal, &job);
        let form_of = |text: &str| {
            let Ok(Row::Claim { terms, .. }) = Row::read(&format!("first {text}"), &context) else {
                panic!("`{text}` is not a sum");
            };
            let mut sum = Sum::new(&context);
            for term in &terms {
                sum.add_term(term).unwrap();
            }
            sum.normal_form()
        };
        assert_eq!(form_of(one), form_of(other), "{name}: {one}");
    }
}
