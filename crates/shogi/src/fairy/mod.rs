//! A section of Fairy-Stockfish's variants.ini as a variant. It becomes a variant file with the same
//! rules, and any key that such a file cannot express is refused by name.

mod betza;
mod pieces;
mod sections;
mod settings;
mod translation;

use hissho_text::{InputError, to_narrow};

use self::settings::Settings;
use crate::rules::Rules;

const MOST_BYTES: usize = 1 << 20;

impl Rules {
    /// Whether the text is a variants.ini: it has a section that a variant file cannot have, and no `start`.
    pub fn is_variants_ini(text: &str) -> bool {
        let mut has_section = false;
        for line in to_narrow(text).lines().map(str::trim) {
            if line
                .split('=')
                .next()
                .is_some_and(|key| key.trim_matches([' ', '"', '\'']) == "start")
            {
                return false;
            }
            let name = line.strip_prefix('[').map(str::trim_start);
            has_section |= name.is_some_and(|name| {
                name.starts_with(char::is_alphanumeric)
                    && !name.starts_with("pieces")
                    && !name.contains(',')
            });
        }
        has_section
    }

    /// Reads the section `name` of a variants.ini, or else its only section.
    pub fn from_variants_ini(text: &str, name: Option<&str>) -> Result<Self, InputError> {
        if text.len() > MOST_BYTES {
            return Err(InputError::new("a variant file is limited to 1 MiB"));
        }
        let text = to_narrow(text);
        let built_in = sections::read(include_str!("parents.ini"));
        let own = sections::read(&text);
        let lineage = sections::lineage(&built_in, &own, name)?;
        let name = lineage[lineage.len() - 1].name;
        let translated = Settings::of(&lineage).and_then(|settings| translation::rules(&settings));
        translated.map_err(|reason| InputError::new(format!("[{name}]: {reason}")))
    }

    /// Remarks on how the variant was read, such as a rule of its source that it does not have.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}
