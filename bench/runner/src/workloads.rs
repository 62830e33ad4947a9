/// An answer this long is only the start of a value.
pub const PREFIX: usize = 20;

pub enum Peer {
    /// Its name for the rules.
    Mmstrat(&'static str),
    /// The driver's arguments.
    Cgt(Vec<String>),
}

pub struct Workload {
    pub name: String,
    pub arguments: Vec<String>,
    /// A field of the result, and what it must be.
    pub answer: (&'static str, &'static str),
    pub peer: Option<Peer>,
    /// It, or its peer, takes minutes.
    pub long: bool,
}

impl Workload {
    fn new(name: &str, line: &str, answer: (&'static str, &'static str)) -> Self {
        Self {
            name: name.to_owned(),
            arguments: line.split(' ').map(String::from).collect(),
            answer,
            peer: None,
            long: false,
        }
    }

    fn long(self) -> Self {
        Self { long: true, ..self }
    }
}

fn mastermind(name: &str, game: &str, rules: &'static str, total: &'static str) -> Workload {
    let line = format!("mastermind solve {game} -o strategy");
    Workload {
        peer: Some(Peer::Mmstrat(rules)),
        ..Workload::new(&format!("mastermind {name}"), &line, ("total", total))
    }
}

fn puyo(width: u32, colors: u32, lookahead: u32, answer: (&'static str, &'static str)) -> Workload {
    let line =
        format!("puyo solve --width {width} --colors {colors} --lookahead {lookahead} -o proof");
    Workload::new(
        &format!("puyo width {width}, {colors} colours, lookahead {lookahead}"),
        &line,
        answer,
    )
}

/// The peer finds only the value; `analyze` also lists and ranks every move.
fn position(ruleset: &str, size: &str, board: &str, value: &'static str) -> Workload {
    let peer = Some(Peer::Cgt(vec![ruleset.to_owned(), board.to_owned()]));
    Workload {
        peer,
        ..Workload::new(
            &format!("cgt {ruleset} {size}"),
            &format!("cgt analyze {ruleset} {board}"),
            ("value", value),
        )
    }
}

fn domineering(rows: usize, columns: usize, value: &'static str) -> Workload {
    position(
        "domineering",
        &format!("{rows}x{columns}"),
        &vec![".".repeat(columns); rows].join("|"),
        value,
    )
}

fn sum(name: &str, games: Vec<String>, value: &'static str) -> Workload {
    let line = format!("cgt eval {}", games.join("+"));
    let peer = Some(Peer::Cgt(["sum".to_owned()].into_iter().chain(games).collect()));
    Workload { peer, ..Workload::new(&format!("cgt sum of {name}"), &line, ("value", value)) }
}

pub fn all() -> Vec<Workload> {
    vec![
        Workload::new("shogi 4x4", "shogi solve 4x4 -o table", ("wins", "6378440")),
        Workload::new("shogi dobutsu", "shogi solve dobutsu -o table", ("longest", "173")).long(),
        mastermind("4x6", "--pegs 4 --colors 6", "p4c6r", "5625"),
        mastermind("5x5", "--pegs 5 --colors 5", "p5c5r", "13496"),
        mastermind("4x7", "--pegs 4 --colors 7", "p4c7r", "11228"),
        mastermind("4x10, no repeats", "--pegs 4 --colors 10 --no-repeats", "p4c10n", "26274")
            .long(),
        puyo(2, 5, 1, ("verdict", "adversary")),
        puyo(4, 3, 0, ("height", "3")),
        puyo(3, 3, 0, ("height", "6")).long(),
        puyo(2, 8, 3, ("verdict", "adversary")).long(),
        domineering(4, 7, "1"),
        position("amazons", "2x7", "x......|o......", "+-{9,{10|6,{7|{2,{3|*,+-2},{4|"),
        position("konane", "5x5", "xoxox|oxoxo|xo..x|oxoxo|xoxox", "1"),
        position("toads-and-frogs", "6+4+6", "tttttt....ffffff", "*"),
        sum(
            "7 hot games",
            (1..=7).map(|i| format!("{{{}|{{{i}|0}}}}", 2 * i + 1)).collect(),
            "{{{63||61|60|||{60|58},{60||58",
        ),
        sum(
            "16 switches",
            (1..=16).map(|i| format!("{{{i}|-{i}}}")).collect(),
            "+-{{{{136|134||132|130|||130|1",
        ),
        Workload { peer: None, ..domineering(5, 6, "-3/2") },
        Workload { peer: None, ..domineering(6, 6, "+-{{{3,{5,{5|3}|3}|3,{3|1,{3|1") }.long(),
    ]
}
