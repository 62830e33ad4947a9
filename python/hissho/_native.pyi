# Generated from the extension by scripts/generate-types.
from os import PathLike
from typing import Any, Final, SupportsIndex, final

from _typeshed import Incomplete, SupportsGetItem

__all__ = [
    "Evaluator",
    "Form",
    "PackedRules",
    "PackedTable",
    "Solution",
    "Table",
    "UsiEngine",
    "__version__",
    "analyze",
    "board",
    "board_picture",
    "board_value",
    "born_by",
    "call",
    "check_game",
    "explore",
    "fields_svg",
    "game",
    "load_variant",
    "main",
    "nim_values",
    "packed_search",
    "packed_verify",
    "parse_variant",
    "pattern",
    "prepare_file",
    "read_encoding",
    "read_memory",
    "read_record",
    "read_threads",
    "read_time",
    "rulesets",
    "save",
    "score",
    "sheet_svg",
    "strategy",
    "table_text",
    "value",
]

__version__: Final[str]

@final
class Evaluator:
    def __new__(cls, /, is_impartial: bool) -> Evaluator: ...
    def analyze(
        self, /, ruleset: Any, position: Any
    ) -> tuple[
        Form, list[tuple[Incomplete, Form, bool, bool]], list[tuple[Incomplete, Form, bool, bool]]
    ]: ...
    def census(self, /, ruleset: Any, sized: Any) -> str:
        """
        `sized` gives each position after its size. The census comes as JSON.
        """
    def find(self, /, ruleset: Any, value: Form, positions: Any) -> list[Incomplete]:
        """
        The position comes in a list, as it may itself be `None`.
        """
    def value(self, /, ruleset: Any, position: Any) -> Form: ...

@final
class Form:
    """
    The canonical form inside a `hissho.Value`.
    """
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self, /) -> int: ...
    def __ne__(self, value: object, /) -> bool: ...
    def add(self, /, other: Form) -> Form: ...
    def atomic_weight(self, /) -> Form | None: ...
    def birthday(self, /) -> int: ...
    def compare(self, /, other: Form) -> int | None:
        """
        -1, 0 or 1; `None` if the two are confused.
        """
    def cool(self, /, tax: Form) -> Form: ...
    def expression(self, /) -> str: ...
    def heat(self, /, reward: Form) -> Form: ...
    def multiply(self, /, times: SupportsIndex) -> Form: ...
    def nimber(self, /) -> int | None: ...
    def options(self, /, is_left: bool) -> list[Form]: ...
    def outcome(self, /) -> str: ...
    def ratio(self, /) -> tuple[int, int] | None: ...
    def reduced(self, /) -> Form: ...
    def stop(self, /, is_left: bool) -> Form: ...
    def subtract(self, /, other: Form) -> Form: ...
    def text(self, /, most: SupportsIndex | None) -> str:
        """
        The usual notation, or its start and `...` if it has more than `most` characters.
        """
    def thermograph(self, /) -> tuple[Form, Form, list[tuple[Form, Form]], list[tuple[Form, Form]]]:
        """
        The mean, the temperature, and Left's and Right's walls.
        """
    def thermograph_svg(self, /) -> str: ...
    def thermograph_tikz(self, /) -> str: ...
    def tree_svg(self, /) -> str: ...
    def tree_tikz(self, /) -> str: ...

@final
class PackedRules:
    def __new__(cls, /, rules: Any) -> PackedRules: ...
    def fingerprint(self, /) -> int:
        """
        A number that depends on what the rules do in some hundreds of positions.
        """
    def use_compiled(self, /, address: SupportsIndex, is_for_solver: bool) -> None:
        """
        From now on, calls the compiled function at `address`: the solver's, or the hooks'.
        """

@final
class PackedTable:
    def histogram(self, /) -> list[tuple[tuple[int, int | None], int]]: ...
    @staticmethod
    def open(rules: PackedRules, path: str | PathLike[str]) -> PackedTable: ...
    def picture(self, /, as_tikz: bool) -> str: ...
    def probe(
        self, /, position: SupportsIndex
    ) -> tuple[tuple[int, int | None], list[tuple[int, tuple[int, int | None]]]] | None: ...
    def save(self, /, path: str | PathLike[str]) -> None: ...
    @staticmethod
    def solve(rules: PackedRules, checkpoint: str | PathLike[str] | None) -> PackedTable: ...
    def stats(self, /) -> list[tuple[int, list[int]]]:
        """
        The longest wins, and the full and the half zugzwangs.
        """
    def summary(self, /) -> str: ...

@final
class Solution:
    def __new__(cls, /, game: Any) -> Solution: ...
    def moves(self, /, position: Any) -> list[tuple[Incomplete, tuple[str, int | None]]]: ...
    def outcome(self, /, position: Any) -> tuple[str, int | None]: ...
    def position(self, /, place: SupportsIndex) -> Incomplete: ...
    def summary(self, /) -> str: ...

@final
class Table:
    def __new__(cls, /, path: str | PathLike[str]) -> Table: ...
    def best_line(self, /, sfen: str) -> list[str]: ...
    def best_line_kif(self, /, sfen: str) -> str: ...
    def probe(self, /, sfen: str) -> tuple[str, str]:
        """
        The probe as JSON, and its picture.
        """
    def review(self, /, record: str) -> tuple[str, str]:
        """
        The review as JSON, and as KIF.
        """
    def stats(self, /) -> str: ...
    def svg(self, /) -> str: ...

@final
class UsiEngine:
    def __new__(cls, /, table: Table) -> UsiEngine: ...
    def respond(self, /, command: str) -> list[str]: ...

def analyze(
    ruleset: str, position: str
) -> tuple[
    Form,
    list[tuple[tuple[str, str], Form, bool, bool]],
    list[tuple[tuple[str, str], Form, bool, bool]],
]:
    """
    Each move is its name and the position after it.
    """

def board(ruleset: str, position: str) -> str:
    """
    The position in plain form.
    """

def board_picture(ruleset: str, position: str, is_tikz: bool) -> str: ...
def board_value(ruleset: str, position: str) -> Form: ...
def born_by(day: SupportsIndex) -> list[str]: ...
def call(name: str, request: str) -> str:
    """
    Answers a request. Both are JSON objects.
    """

def check_game(setup: str) -> None:
    """
    Refuses the fields of a guessing game that state none.
    """

def explore(name: str, probe: Any, port: SupportsIndex | None, announce: Any) -> None:
    """
    Serves on loopback until Ctrl-C. `probe` takes the names of some moves and gives the reply
    as JSON, and `announce` is told the address.
    """

def fields_svg(panels: SupportsGetItem[int, tuple[str, str]], real: bool) -> str:
    """
    Puyo fields, each after its caption.
    """

def game(left: SupportsGetItem[int, Form], right: SupportsGetItem[int, Form]) -> Form: ...
def load_variant(name: str | PathLike[str]) -> str:
    """
    The rules of a built-in variant or a file, spelled out.
    """

def main(arguments: SupportsGetItem[int, str]) -> int: ...
def nim_values(code: str, to: SupportsIndex, checkpoint: str | PathLike[str] | None) -> bytes:
    """
    The values of heaps 0 to `to`, as the machine's own 32-bit numbers.
    """

def packed_search(
    rules: PackedRules, position: SupportsIndex, margin: bool, proof: str | PathLike[str] | None
) -> tuple[int | None, int | None, int | None]:
    """
    The lower and the upper bound on the score, and the position after a best move.
    """

def packed_verify(rules: PackedRules, path: str | PathLike[str]) -> str:
    """
    What the file establishes, as JSON.
    """

def parse_variant(text: str, section: str | None) -> str:
    """
    The rules in the text of a variant file, or in a section of a variants.ini, spelled out.
    """

def pattern(secret: str, guess: str) -> str: ...
def prepare_file(path: str | PathLike[str]) -> None:
    """
    Fails now if `path` could not be written later.
    """

def read_encoding(label: str) -> str: ...
def read_memory(text: str) -> int: ...
def read_record(path: str | PathLike[str]) -> str:
    """
    The text of a file that holds a position or a game.
    """

def read_threads(text: str) -> int: ...
def read_time(text: str) -> float: ...
def rulesets() -> list[str]: ...
def save(path: str | PathLike[str], text: str) -> None:
    """
    Writes a file, whole or not at all.
    """

def score(secret: str, guess: str) -> tuple[int, int]:
    """
    Scoring has a way of its own, as a user's guessing game may call it millions of times.
    """

def sheet_svg(ruleset: str, boards: SupportsGetItem[int, tuple[str, str]]) -> str:
    """
    Positions, each with its label.
    """

def strategy(
    game: Any,
    objective: str,
    max_guesses: SupportsIndex | None,
    proof: str | PathLike[str] | None,
    node: Any,
) -> tuple[Any, str | None, str]:
    """
    An optimal strategy as instances of `node`, with the text of its file or else why it has none.
    """

def table_text(rows: SupportsGetItem[int, tuple[str, Form]], form: str) -> str:
    """
    A table of named values in this form: `csv`, `latex` or `text`.
    """

def value(expression: str, is_by_person: bool) -> Form:
    """
    The value of an expression. One that a person wrote gets notes on how it was read.
    """
