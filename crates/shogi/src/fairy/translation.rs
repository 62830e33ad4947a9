//! From a section's settings to a variant file. Fairy-Stockfish states some rules differently, so each
//! is carried over only where the two have the same moves and results.

use std::collections::BTreeMap;

use toml::{Table, Value};

use super::pieces::name_of;
use super::settings::Settings;
use crate::board::{Bitboard, Shape, Side, bit};
use crate::reach::Movement;
use crate::rules::{Rules, Turning};
use crate::sfen::Fields;

const COLOURS: [(Side, &str); 2] = [(Side::Sente, "White"), (Side::Gote, "Black")];

/// Kyoto's lance and micro shogi's bishop have a tokin on their backs, which Fairy-Stockfish calls a gold.
const BACKED_BY_TOKIN: [&str; 2] = ["lance", "bishop"];

pub(super) fn rules(settings: &Settings<'_>) -> Result<Rules, String> {
    let mut translation = Translation::begin(settings)?;
    let royal = translation.winning()?;
    translation.trying(royal)?;
    translation.turning()?;
    translation.dropping()?;
    let pawn = translation.pawn_rules(royal)?;
    translation.pieces(royal, pawn)?;
    let mut rules = Rules::parse(&translation.file.to_string()).map_err(|fault| fault.message)?;
    require_same_immobility(settings, &rules)?;
    rules.notes = repetition_notes(settings)?;
    Ok(rules)
}

struct Translation<'a> {
    settings: &'a Settings<'a>,
    shape: Shape,
    /// The type of each piece of the start, by its letter.
    types: BTreeMap<char, &'a str>,
    /// The variant file so far.
    file: Table,
}

impl<'a> Translation<'a> {
    /// Reads the start, which fixes the board and the pieces.
    fn begin(settings: &'a Settings<'a>) -> Result<Self, String> {
        if settings.text("startFen").is_empty() {
            return Err("it needs a `startFen`, or a parent as in `[tiny:minishogi]`".to_owned());
        }
        let start = format!("fen {}", settings.text("startFen"));
        let inventory = Fields::split(&start).and_then(|fields| fields.inventory());
        let (shape, counts) =
            inventory.map_err(|fault| settings.refusal("startFen", &fault.message))?;
        for (key, length) in [("maxFile", shape.files), ("maxRank", shape.ranks)] {
            if settings.number(key)? != length {
                let reason =
                    format!("`startFen` has {} files and {} ranks", shape.files, shape.ranks);
                return Err(settings.refusal(key, &reason));
            }
        }
        let mut types = BTreeMap::new();
        for letter in counts.into_keys() {
            let unknown =
                || settings.refusal("startFen", &format!("no piece has the letter `{letter}`"));
            types.insert(letter, settings.pieces.with_letter(letter).ok_or_else(unknown)?);
        }
        let mut translation = Self { settings, shape, types, file: Table::new() };
        translation.set("start", start);
        Ok(translation)
    }

    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.file.insert(key.to_owned(), value.into());
    }

    fn has(&self, piece: &str) -> bool {
        self.types.values().any(|&known| known == piece)
    }

    /// The types that the pieces of the start promote to.
    fn promoted_types(&self) -> Vec<&'a str> {
        self.types.values().filter_map(|piece| self.settings.pieces.promotion(piece)).collect()
    }

    /// How the game is won. It gives the type that is the king.
    fn winning(&mut self) -> Result<&'a str, String> {
        let settings = self.settings;
        if settings.text("stalemateValue") != "loss" {
            return Err(settings.refusal("stalemateValue", "a player who has no move loses"));
        }
        let royal = match (settings.text("extinctionValue"), self.has("king")) {
            ("none", true) => "king",
            ("none", false) => return Err(settings.refusal("startFen", "it has no king")),
            ("loss", false) => {
                let named = settings.piece("extinctionPieceTypes").filter(|piece| self.has(piece));
                let reason = "it must be the one piece of the start whose capture wins";
                self.set("win", "capture");
                named.ok_or_else(|| settings.refusal("extinctionPieceTypes", reason))?
            }
            _ => {
                let reason =
                    "a game is won by mate, or else by taking one piece where there is no `king`";
                return Err(settings.refusal("extinctionValue", reason));
            }
        };
        if settings.pieces.promotion(royal).is_some() || self.promoted_types().contains(&royal) {
            return Err(
                "cannot honour `promotedPieceType`: no piece promotes to or from the king".into()
            );
        }
        // Fairy-Stockfish sees no check on a piece that may be captured.
        if settings.is_on("perpetualCheckIllegal")? && royal == "king" {
            self.set("perpetual_check", "loses");
        }
        Ok(royal)
    }

    fn trying(&mut self, royal: &str) -> Result<(), String> {
        let settings = self.settings;
        if self.region("flagRegionWhite")? | self.region("flagRegionBlack")? == 0 {
            return Ok(());
        }
        for (side, colour) in COLOURS {
            let key = format!("flagRegion{colour}");
            if self.region(&key)? != self.shape.far_ranks(side, 1) {
                return Err(settings.refusal(&key, "a try is made on the far rank"));
            }
            let key = format!("flagPiece{colour}");
            if settings.piece(&key) != Some(royal) {
                return Err(settings.refusal(&key, "a try is made by the king"));
            }
        }
        if royal != "king" && !settings.is_on("flagPieceSafe")? {
            return Err(
                settings.refusal("flagPieceSafe", "a try needs a square that is not attacked")
            );
        }
        self.set("try_rule", true);
        Ok(())
    }

    /// When pieces promote, or turn over.
    fn turning(&mut self) -> Result<(), String> {
        let settings = self.settings;
        self.set("promotion_ranks", 0);
        if self.promoted_types().is_empty() {
            return Ok(());
        }
        let ranks = self.promotion_ranks()?;
        let is_mandatory = settings.is_on("mandatoryPiecePromotion")?;
        let is_on_capture = settings.is_on("piecePromotionOnCapture")?;
        if settings.is_on("pieceDemotion")? {
            if !is_mandatory || ranks != self.shape.ranks {
                let reason =
                    "a piece turns back only where turning over is mandatory on the whole board";
                return Err(settings.refusal("pieceDemotion", reason));
            }
            self.set("turning", if is_on_capture { "capture" } else { "move" });
        } else if is_on_capture {
            let reason = "a piece that promotes by capturing turns back by capturing too";
            return Err(settings.refusal("piecePromotionOnCapture", reason));
        } else {
            self.set("promotion_ranks", ranks);
            self.set("must_promote", is_mandatory);
        }
        Ok(())
    }

    fn promotion_ranks(&self) -> Result<u8, String> {
        let zones = [self.region("promotionRegionWhite")?, self.region("promotionRegionBlack")?];
        let fits = |&ranks: &u8| Side::BOTH.map(|side| self.shape.far_ranks(side, ranks)) == zones;
        (0..=self.shape.ranks).find(fits).ok_or_else(|| {
            format!(
                "cannot honour {} with {}: each player's zone is the same number of far ranks",
                self.settings.line("promotionRegionWhite"),
                self.settings.line("promotionRegionBlack")
            )
        })
    }

    /// The squares of the board that a value such as `*4 a3` names.
    fn region(&self, key: &str) -> Result<Bitboard, String> {
        let shape = self.shape;
        let mut region = 0;
        for name in self.settings.text(key).split_whitespace().filter(|&name| name != "-") {
            let fault =
                || self.settings.refusal(key, "squares are written as `a1`, and ranks as `*1`");
            let (file, rank) = name.split_at_checked(1).ok_or_else(fault)?;
            let column = match file.to_ascii_lowercase().as_bytes() {
                b"*" => None,
                &[file @ b'a'..=b'z'] => Some(file - b'a'),
                _ => return Err(fault()),
            };
            let rank =
                if rank == "*" { None } else { Some(rank.parse::<u8>().map_err(|_| fault())?) };
            for square in 0..shape.area() {
                if column.is_none_or(|column| column == shape.column(square))
                    && rank.is_none_or(|rank| rank == shape.ranks - shape.row(square))
                {
                    region |= bit(square);
                }
            }
        }
        Ok(region)
    }

    fn dropping(&mut self) -> Result<(), String> {
        let settings = self.settings;
        let drops = settings.is_on("pieceDrops")?;
        if drops != settings.is_on("capturesToHand")? {
            return Err(settings.refusal("capturesToHand", "`pieceDrops` must be the same"));
        }
        self.set("drops", drops);
        self.set("drop_either_face", drops && settings.is_on("dropPromoted")?);
        self.set("stuck_pieces", !settings.is_on("immobilityIllegal")?);
        Ok(())
    }

    /// The two rules on dropping a pawn. It gives the type that they apply to.
    fn pawn_rules(&mut self, royal: &str) -> Result<Option<&'a str>, String> {
        let settings = self.settings;
        let drops = settings.is_on("pieceDrops")?;
        if settings.text("dropNoDoubled") != "-" && settings.piece("dropNoDoubled").is_none() {
            return Err(settings.refusal("dropNoDoubled", "it is the letter of one piece, or `-`"));
        }
        let one_to_a_file =
            settings.piece("dropNoDoubled").filter(|piece| drops && self.has(piece));
        let may_not_mate = drops
            && royal == "king"
            && self.has("shogiPawn")
            && settings.is_on("shogiPawnDropMateIllegal")?;
        self.set("doubled_pawns", one_to_a_file.is_none());
        self.set("pawn_drop_mate", !may_not_mate);

        // Fairy-Stockfish's rules go by how a piece moves now, and so count one that has promoted to a pawn.
        let drops_promoted = settings.is_on("dropPromoted")?;
        if settings.is_on("shogiPawnDropMateIllegal")?
            && self.promoted_types().contains(&"shogiPawn")
        {
            return Err(settings.refusal("shogiPawnDropMateIllegal", "a piece promotes to a pawn"));
        }
        let Some(pawn) = one_to_a_file else { return Ok(may_not_mate.then_some("shogiPawn")) };
        // It restricts only drops, so the rules agree only if no move could double the piece.
        let Movement { steps, slides } = settings.pieces.movement(pawn)?;
        let reason = if steps.iter().chain(&slides).any(|&[right, _]| right != 0) {
            "the piece can leave its file"
        } else if self.promoted_types().contains(&pawn)
            || settings.is_on("pieceDemotion")?
            || drops_promoted
        {
            "a piece can turn into it, or it can be dropped promoted"
        } else if may_not_mate && pawn != "shogiPawn" {
            "it is not the piece to which `shogiPawnDropMateIllegal` applies"
        } else {
            return Ok(Some(pawn));
        };
        Err(settings.refusal("dropNoDoubled", reason))
    }

    fn pieces(&mut self, royal: &str, pawn: Option<&str>) -> Result<(), String> {
        let known = &self.settings.pieces;
        let turns_over = self.file.contains_key("turning");
        let mut pieces = Table::new();
        for (&letter, &key) in &self.types {
            let movement = known.movement(key)?;
            if key == royal && !movement.slides.is_empty() {
                return Err(format!("cannot honour `{key}`: the king does not slide"));
            }
            let mut piece = face(&movement, name_of(key, Some(letter)));
            piece.insert("royal".to_owned(), (key == royal).into());
            piece.insert("pawn".to_owned(), (Some(key) == pawn).into());
            if let Some(promoted) = known.promotion(key) {
                if known.promotion(promoted).is_some() {
                    return Err(format!(
                        "cannot honour `promotedPieceType`: `{key}` would promote twice"
                    ));
                }
                // In Fairy-Stockfish such a piece gives check, but never moves.
                if !known.has_letter(promoted) {
                    return Err(format!(
                        "cannot honour `promotedPieceType`: `{key}` promotes to `{promoted}`, which has no letter"
                    ));
                }
                // A piece that only promotes keeps its name, as a promoted silver is no gold.
                let name = name_of(promoted, None).filter(|_| turns_over);
                let is_tokin = name == Some("gold") && BACKED_BY_TOKIN.contains(&key);
                let name = if is_tokin { Some("tokin") } else { name };
                piece.insert("promoted".to_owned(), face(&known.movement(promoted)?, name).into());
            }
            pieces.insert(letter.to_string(), piece.into());
        }
        self.set("pieces", pieces);
        Ok(())
    }
}

fn face(movement: &Movement, name: Option<&str>) -> Table {
    let mut face = Table::new();
    for (key, offsets) in [("steps", &movement.steps), ("slides", &movement.slides)] {
        let offsets = Vec::from_iter(offsets.iter().map(|offset| offset.to_vec()));
        face.insert(key.to_owned(), offsets.into());
    }
    if let Some(name) = name {
        face.insert("name".to_owned(), name.into());
    }
    face
}

/// The two rules on stuck pieces have different exceptions. Fairy-Stockfish's does not hold for a move
/// that turns the piece over, and a variant's does not hold for the king or for taking it.
fn require_same_immobility(settings: &Settings<'_>, rules: &Rules) -> Result<(), String> {
    for kind in rules.kinds.iter().filter(|kind| kind.promotes()) {
        let first_face = usize::from(rules.turning == Turning::Zone);
        if kind.reach[first_face..]
            .iter()
            .any(|reach| reach[Side::Sente].allowed != rules.shape.all())
        {
            let reason = format!("`{}` could turn over and never move again", kind.letter);
            return Err(settings.refusal("immobilityIllegal", &reason));
        }
    }
    let mut faces = rules.kinds.iter().flat_map(|kind| &kind.reach);
    if rules.win_by_capture && faces.any(|reach| reach[Side::Sente].allowed != rules.shape.all()) {
        return Err(settings.refusal("immobilityIllegal", "taking the king is always legal"));
    }
    let king = &rules.kinds[0].reach[0][Side::Sente];
    let can_be_stuck = (0..rules.shape.area()).any(|square| king.attacks(square, 0) == 0);
    if can_be_stuck && settings.is_on("immobilityIllegal")? {
        return Err(
            settings.refusal("immobilityIllegal", "the king may go where it could never move")
        );
    }
    Ok(())
}

/// A table knows no history, so it cannot count repetitions or moves.
fn repetition_notes(settings: &Settings<'_>) -> Result<Vec<String>, String> {
    let mut unapplied = Vec::new();
    if settings.text("nFoldValue") != "draw" && settings.text("nFoldRule") != "0" {
        unapplied.push(("nFoldValue", "repetition is a draw here"));
    }
    if settings.text("nMoveRule") != "0" {
        unapplied.push(("nMoveRule", "no number of moves ends a game here"));
    }
    let mut notes = Vec::new();
    for (key, reason) in unapplied {
        if settings.is_stated(key) {
            return Err(settings.refusal(key, reason));
        }
        notes.push(format!("the inherited rule {} is not applied: {reason}", settings.line(key)));
    }
    Ok(notes)
}
