//! From the TOML of a variant file to checked [`Rules`].

use std::collections::BTreeMap;

use hissho_text as text;
use hissho_text::InputError;
use serde::{Deserialize, Serialize};

use crate::board::{BySide, MAX_KINDS, Shape, Side};
use crate::position::Position;
use crate::reach::{Movement, Reach};
use crate::rules::{Kind, Rules, Turning};
use crate::sfen::Fields;

/// The built-in variants, by name, with their files.
pub const BUILT_IN: [(&str, &str); 9] = [
    ("4x4", include_str!("../variants/4x4.toml")),
    ("5x5-kgs", include_str!("../variants/5x5-kgs.toml")),
    ("anpanman", include_str!("../variants/anpanman.toml")),
    ("dobutsu", include_str!("../variants/dobutsu.toml")),
    ("gorogoro", include_str!("../variants/gorogoro.toml")),
    ("judkins", include_str!("../variants/judkins.toml")),
    ("kyoto", include_str!("../variants/kyoto.toml")),
    ("micro", include_str!("../variants/micro.toml")),
    ("minishogi", include_str!("../variants/minishogi.toml")),
];

const LONGEST_OFFSET: i8 = 8;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct VariantFile {
    start: String,
    promotion_ranks: u8,
    #[serde(default)]
    must_promote: bool,
    #[serde(default = "yes")]
    drops: bool,
    #[serde(default)]
    win: Win,
    #[serde(default)]
    try_rule: bool,
    #[serde(default)]
    stuck_pieces: bool,
    #[serde(default)]
    doubled_pawns: bool,
    pawn_drop_mate: Option<bool>,
    // Tables without these keys exist, and a table is known by its rules' text.
    #[serde(default, skip_serializing_if = "is_default")]
    turning: Turning,
    #[serde(default, skip_serializing_if = "is_default")]
    drop_either_face: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    perpetual_check: PerpetualCheck,
    #[serde(default)]
    pieces: BTreeMap<char, PieceEntry>,
}

fn yes() -> bool {
    true
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum PerpetualCheck {
    #[default]
    Draws,
    Loses,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Win {
    #[default]
    Mate,
    Capture,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PieceEntry {
    name: Option<String>,
    royal: bool,
    pawn: Option<bool>,
    steps: Vec<[i8; 2]>,
    slides: Vec<[i8; 2]>,
    #[serde(skip_serializing)]
    promotes: Option<bool>,
    promoted: Option<PromotedEntry>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "`promoted.steps` or `promoted.slides`")]
struct PromotedEntry {
    name: Option<String>,
    steps: Vec<[i8; 2]>,
    slides: Vec<[i8; 2]>,
}

/// The TOML reader's message, in the words of the manual.
fn reworded(message: &str) -> String {
    const UNKNOWN: &str = "unknown field `";
    let is_the_variants = |key: &str| {
        toml::from_str::<VariantFile>(&format!("{key} = 0"))
            .is_err_and(|error| error.span().is_some() && !error.message().starts_with(UNKNOWN))
    };
    match message.strip_prefix(UNKNOWN).and_then(|rest| rest.split('`').next()) {
        Some(key)
            if key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
                && is_the_variants(key) =>
        {
            format!("`{key}` is a key of the variant, so it goes above the pieces")
        }
        _ => message
            .replace("field", "key")
            .replace("unknown variant", "unknown choice")
            .replace("an array of length 2", "an offset in a list, as in [[0, 1], [1, -1]]")
            .replace("too many characters in string", "a piece is named by one capital letter"),
    }
}

impl Rules {
    /// Reads a variant file.
    pub fn parse(typed: &str) -> Result<Self, InputError> {
        let text = text::to_narrow(typed);
        let mut file: VariantFile = toml::from_str(&text).map_err(|error| {
            let fault = InputError::new(reworded(error.message()));
            match error.span().filter(|span| !span.is_empty() || span.start > 0) {
                Some(span) => fault.at(&text, span),
                None => fault,
            }
        })?;
        let start = file.start.clone();
        let fields = Fields::split(&start)?;
        let (shape, counts) = fields.inventory()?;
        file.spell_out(&counts)?;
        let mut rules = file.rules(shape, &counts)?;
        rules.start = fields.position(&rules)?;
        file.start = rules.start.stored_sfen(&rules);
        rules.text = toml::to_string(&file).expect("a variant file is valid TOML");
        Ok(rules)
    }

    /// The same rules for a game that starts from `start`, and has only its pieces.
    pub(crate) fn starting_from(&self, start: &Position) -> Result<Self, InputError> {
        let mut file: VariantFile = toml::from_str(&self.text).expect("the rules are spelled out");
        file.start = start.sfen(self);
        let (_, counts) = Fields::split(&file.start)?.inventory()?;
        file.pieces.retain(|letter, _| counts.contains_key(letter));
        Self::parse(&toml::to_string(&file).expect("a variant file is valid TOML"))
    }
}

impl VariantFile {
    /// Replaces every default by its value, and defines exactly the pieces of the start.
    fn spell_out(&mut self, counts: &BTreeMap<char, u8>) -> Result<(), InputError> {
        let standard: BTreeMap<char, PieceEntry> =
            toml::from_str(include_str!("standard_pieces.toml"))
                .expect("the standard pieces are valid");
        if let Some(letter) = self.pieces.keys().find(|letter| !counts.contains_key(letter)) {
            return Err(InputError::new(format!(
                "[pieces.{letter}] must be named by the capital letter of a piece in the start"
            )));
        }
        if self.turning != Turning::Zone && self.promotion_ranks > 0 {
            return Err(InputError::new(
                "pieces that turn over when they capture or move have no promotion zone, \
                 so `promotion_ranks` must be 0",
            ));
        }
        if self.drop_either_face && !self.drops {
            return Err(InputError::new("`drop_either_face = true` needs `drops = true`"));
        }
        let has_second_faces =
            self.promotion_ranks > 0 || self.turning != Turning::Zone || self.drop_either_face;
        for &letter in counts.keys() {
            let entry = self.pieces.entry(letter).or_default();
            entry.complete(letter, standard.get(&letter), has_second_faces)?;
        }
        let pawn_drop_mate = *self.pawn_drop_mate.get_or_insert(self.win == Win::Capture);
        if pawn_drop_mate || self.win == Win::Mate {
            return Ok(());
        }
        Err(InputError::new(
            "`pawn_drop_mate = false` needs `win = \"mate\"`: otherwise there is no mate",
        ))
    }

    fn rules(&self, shape: Shape, counts: &BTreeMap<char, u8>) -> Result<Rules, InputError> {
        let (kings, others): (Vec<_>, Vec<_>) =
            self.pieces.iter().partition(|(_, entry)| entry.royal);
        if kings.is_empty() && self.pieces.contains_key(&'K') {
            return Err(InputError::new(
                "the start needs one kind of king: a `K` with moves of its own needs `royal = true` too",
            ));
        }
        if kings.len() != 1 {
            return Err(InputError::new(
                "the start needs one kind of king: `K`, or a piece with `royal = true`",
            ));
        }
        if self.pieces.len() > MAX_KINDS {
            return Err(InputError::new(format!(
                "a variant has at most {MAX_KINDS} kinds of piece"
            )));
        }
        if self.promotion_ranks > shape.ranks {
            return Err(InputError::new(format!(
                "`promotion_ranks` is {}, but the board has {} ranks",
                self.promotion_ranks, shape.ranks
            )));
        }
        let kind = |(&letter, entry): (&char, &PieceEntry)| {
            let may_be_stuck = self.stuck_pieces || entry.royal;
            let reach = |movement: &Movement| {
                BySide::from_fn(|side| Reach::new(movement, shape, side, may_be_stuck))
            };
            Kind {
                letter,
                name: entry.name.clone().unwrap_or_default(),
                promoted_name: entry.promoted.as_ref().and_then(|face| face.name.clone()),
                count: counts[&letter],
                one_to_a_file: entry.pawn == Some(true) && !self.doubled_pawns,
                no_drop_mate: entry.pawn == Some(true) && self.pawn_drop_mate == Some(false),
                reach: entry.movements().iter().map(reach).collect(),
            }
        };
        let mut movements = self.pieces.values().flat_map(PieceEntry::movements);
        Ok(Rules {
            shape,
            kinds: kings.into_iter().chain(others).map(kind).collect(),
            zones: BySide::from_fn(|side| shape.far_ranks(side, self.promotion_ranks)),
            goals: BySide::from_fn(|side| shape.far_ranks(side, self.try_rule.into())),
            must_promote: self.must_promote,
            turning: self.turning,
            drops: self.drops,
            drop_either_face: self.drop_either_face,
            perpetual_check_loses: self.perpetual_check == PerpetualCheck::Loses,
            win_by_capture: self.win == Win::Capture,
            mirror_symmetric: movements.all(|movement| movement.is_own_mirror_image()),
            start: Position::empty(Side::Sente),
            text: String::new(),
            notes: Vec::new(),
        })
    }
}

impl PieceEntry {
    /// An entry that gives no moves adjusts the standard piece of its letter.
    fn complete(
        &mut self,
        letter: char,
        standard: Option<&Self>,
        has_second_faces: bool,
    ) -> Result<(), InputError> {
        let fault = |reason: &str| Err(InputError::new(format!("piece `{letter}` {reason}")));
        let has_moves = |entry: &Self| !entry.steps.is_empty() || !entry.slides.is_empty();
        if !self.royal && !has_moves(self) {
            let Some(standard) = standard else {
                return fault(&format!(
                    "is not a standard piece; give its `steps` or `slides` under [pieces.{letter}]"
                ));
            };
            *self = Self {
                name: self.name.take().or(standard.name.clone()),
                pawn: self.pawn.or(standard.pawn),
                promotes: self.promotes,
                promoted: self.promoted.take().or(standard.promoted.clone()),
                ..standard.clone()
            };
        }
        self.name.get_or_insert_with(|| {
            if self.royal { "king".into() } else { format!("piece {letter}") }
        });
        let is_pawn = *self.pawn.get_or_insert(false);
        if self.royal && (!self.slides.is_empty() || self.promoted.is_some() || is_pawn) {
            return fault(
                "is royal, so it may have `steps` of its own, but never slides, never promotes and is no pawn",
            );
        }
        if self.promotes == Some(true) && self.promoted.is_none() {
            return fault("promotes, but has no `promoted` moves");
        }
        if self.promotes == Some(false) || !has_second_faces {
            self.promoted = None;
        }
        for Movement { steps, slides } in self.movements() {
            let in_range = |offset: &[i8; 2]| {
                offset.iter().all(|part| (-LONGEST_OFFSET..=LONGEST_OFFSET).contains(part))
            };
            if steps.is_empty() && slides.is_empty() {
                return fault("has no moves once promoted");
            }
            let different = (2 * LONGEST_OFFSET as usize + 1).pow(2) - 1;
            if steps.len().max(slides.len()) > different {
                return fault(&format!("has more than {different} steps or slides"));
            }
            if !steps.iter().chain(&slides).all(|offset| in_range(offset) && *offset != [0, 0]) {
                return fault(&format!(
                    "has an offset that is [0, 0] or longer than {LONGEST_OFFSET}"
                ));
            }
        }
        Ok(())
    }

    /// How it moves unpromoted, and then promoted if it can promote.
    fn movements(&self) -> Vec<Movement> {
        let own = Movement { steps: self.steps.clone(), slides: self.slides.clone() };
        let is_usual_king = self.royal && self.steps.is_empty();
        let mut movements = vec![if is_usual_king { Movement::king() } else { own }];
        if let Some(PromotedEntry { steps, slides, .. }) = self.promoted.clone() {
            movements.push(Movement { steps, slides });
        }
        movements
    }
}
