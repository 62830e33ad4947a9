//! The position in the brackets after a ruleset's name, in each of its spellings.
//!
//! | written | position |
//! | --- | --- |
//! | `"..\|.."` | as it is |
//! | `"..", ".."` | those rows |
//! | `"0.77", 4, 5` | the same, for a heap game and its heaps |
//! | `Grid("..\|..")`, `Grid("..", "..")` | the same |
//! | `Grid.Empty(2, 2)` | so many rows and columns of `.` |

use hissho_text::InputError;

use super::scanner::Scanner;

const MOST_EMPTY_CELLS: usize = 1 << 16;

/// CGSuite's packages of rulesets whose positions it writes as Hissho does.
const PACKAGES: [&str; 2] = ["game.grid.", "game.strip."];

/// Passes over the name of such a package, and says whether there was one.
pub(super) fn skip_package(scanner: &mut Scanner<'_>) -> bool {
    PACKAGES.iter().any(|package| scanner.eat(package))
}

/// Reads up to and with the closing bracket.
pub(super) fn read(scanner: &mut Scanner<'_>) -> Result<String, InputError> {
    let position = if scanner.skip().eat("Grid.Empty") {
        empty_grid(scanner)?
    } else if scanner.eat("Grid") {
        require(scanner, "(", "`(`")?;
        let rows = quoted_rows(scanner)?;
        require(scanner, ")", "the closing bracket `)`")?;
        rows
    } else {
        quoted_rows(scanner)?
    };
    require(scanner, ")", "the closing bracket `)`")?;
    Ok(position)
}

fn require(scanner: &mut Scanner<'_>, sign: &str, what: &str) -> Result<(), InputError> {
    if scanner.skip().eat(sign) { Ok(()) } else { Err(scanner.expected(what)) }
}

fn quoted_rows(scanner: &mut Scanner<'_>) -> Result<String, InputError> {
    let mut rows = Vec::new();
    while rows.is_empty() || scanner.skip().eat(",") {
        if !rows.is_empty()
            && let number = scanner.skip().digits()
            && !number.is_empty()
        {
            rows.push(number);
            continue;
        }
        let quote = ["\"", "'"].into_iter().find(|quote| scanner.skip().eat(quote));
        let quote = quote.ok_or_else(|| scanner.expected("a position in quotes"))?;
        rows.push(scanner.take_while(|symbol| !quote.contains(symbol)));
        if !scanner.eat(quote) {
            return Err(scanner.expected(&format!("the closing quote `{quote}`")));
        }
    }
    Ok(rows.join("|"))
}

fn empty_grid(scanner: &mut Scanner<'_>) -> Result<String, InputError> {
    let start = scanner.at;
    require(scanner, "(", "`(`")?;
    let rows = side(scanner)?;
    require(scanner, ",", "`,` and the number of columns")?;
    let columns = side(scanner)?;
    require(scanner, ")", "the closing bracket `)`")?;
    if !(1..=MOST_EMPTY_CELLS).contains(&rows.saturating_mul(columns)) {
        return Err(scanner.fault(start..scanner.at, "an empty grid has from 1 to 65,536 cells"));
    }
    Ok(vec![".".repeat(columns); rows].join("|"))
}

fn side(scanner: &mut Scanner<'_>) -> Result<usize, InputError> {
    match scanner.skip().digits() {
        "" => Err(scanner.expected("a whole number")),
        digits => Ok(digits.parse().unwrap_or(usize::MAX)),
    }
}
