"""`hissho own`: the commands for a file of rules."""

import argparse
import dataclasses
import inspect
import json
import runpy
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .. import _native
from .._errors import Error, InputError, InvalidError, LimitError, kind_of
from .._limits import limits
from ._engine import AnyGame, Engine
from ._explorer import explore, print_address
from ._game import Game
from ._open_spiel import OpenSpielGame
from ._packed import PackedGame
from ._probing import after_moves
from ._search import search
from ._table import Examples, Table, tabulate, verify

Arguments = argparse.Namespace
# The fields for --json, and the text for a person.
Answer = tuple[dict[str, Any], str]

_VALUED_OPTIONS = {
    "--threads": "N",
    "--memory": "SIZE",
    "--time-limit": "TIME",
    "--encoding": "LABEL",
}
_EPILOG = """RULES is a Python file that sets `game` to a Game, a PackedGame or an OpenSpielGame,
or to a function that makes one from the words after --with. It is run; a table never is."""


def _load(arguments: Arguments) -> AnyGame:
    path = Path(arguments.rules)
    if not path.is_file():
        raise InputError(f"there is no file of rules {path}")
    sys.path.insert(0, str(path.resolve().parent))
    found = runpy.run_path(str(path)).get("game")
    if callable(found):
        words = [int(word) if word.lstrip("-").isdecimal() else word for word in arguments.words]
        try:
            inspect.signature(found).bind(*words)
        except TypeError as error:
            raise InputError(
                f"the words after --with do not fit `game` in {path}: {error}"
            ) from None
        found = found(*words)
    elif arguments.words:
        raise InputError(f"`game` in {path} is no function, so it takes nothing after --with")
    if not isinstance(found, Game | PackedGame | OpenSpielGame):
        raise InputError(f"{path} does not set `game` to a game")
    return found


def _summary(table: Table[Any]) -> Answer:
    summary = table.summary
    start, _ = table._prober.probe(table._rules.start)
    text = (
        f"The start is a {start}.\n{summary.positions:,} positions: {summary.wins:,} won, "
        f"{summary.losses:,} lost and {summary.draws:,} drawn for the player to move."
    )
    return {**dataclasses.asdict(summary), "score": start.score}, text


def _solve(game: AnyGame, arguments: Arguments) -> Answer:
    if arguments.output is not None:
        _native.prepare_file(arguments.output)
    table = tabulate(game, arguments.checkpoint)
    if arguments.output is not None:
        table.save(arguments.output)
    return _summary(table)


def _verify(game: AnyGame, arguments: Arguments) -> Answer:
    verified = verify(game, arguments.file)
    return {"valid": True, **dataclasses.asdict(verified)}, f"Valid: {verified.claim}."


def _probe(game: AnyGame, arguments: Arguments) -> Answer:
    table: Table[Any] = Table(game, arguments.table)
    number = after_moves(table._rules, arguments.moves)
    position, moves = table._prober.probe(number)
    lines = [f"A {position} for the player to move.", table._rules.text(number)]
    lines += [f"  {move.name}: {move}" for move in moves]
    return table._prober.describe(number), "\n".join(lines)


def _stats(game: AnyGame, arguments: Arguments) -> Answer:
    table: Table[Any] = Table(game, arguments.table)
    for path, draw in (arguments.svg, table.svg), (arguments.tikz, table.tikz):
        if path is not None:
            _native.save(path, draw())
    stats = table.stats()
    fields, text = _summary(table)
    lines = [text, *(f"{count:>15,}  {outcome}" for outcome, count in stats.histogram.items())]
    fields["histogram"] = [
        {**dataclasses.asdict(outcome), "count": count}
        for outcome, count in stats.histogram.items()
    ]
    for name in "longest_wins", "full_zugzwangs", "half_zugzwangs":
        found: Examples[Any] | None = getattr(stats, name)
        if found is not None:
            shown = [
                table._rules.text(table._rules.numbering.number(one)) for one in found.examples
            ]
            fields[name] = {"count": found.count, "examples": shown}
            lines += [f"\n{name.replace('_', ' ').capitalize()}: {found.count:,}", *shown[:1]]
    return fields, "\n".join(lines)


def _search(game: AnyGame, arguments: Arguments) -> Answer:
    rules = Engine(game).rules
    number = after_moves(rules, arguments.moves)
    found = search(game, rules.position(number), margin=arguments.margin, proof=arguments.proof)
    move = None
    if found.move is not None:
        names = {after: name for name, after in rules.named_moves(number).items()}
        move = names[rules.numbering.number(found.move)]
    text = f"A {found.result} for the player to move"
    text += f", with a score of {found.score}" if found.score else ""
    text += "." if move is None else f". A best move is {move}."
    return {"result": found.result, "score": found.score, "move": move}, text


def _play(game: AnyGame, arguments: Arguments) -> None:
    Table(game, arguments.table).play(first=not arguments.second)


def _serve(game: AnyGame, arguments: Arguments) -> None:
    def print_json(url: str) -> None:
        print(json.dumps({"url": url}), flush=True)

    explore(
        Table(game, arguments.table)._prober,
        arguments.port,
        print_json if arguments.json else print_address,
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "hissho own", description="Solve a game of your own", epilog=_EPILOG
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Callable[..., object], summary: str, *files: str) -> argparse.ArgumentParser:
        name = run.__name__.lstrip("_")
        one = commands.add_parser(name, help=summary, description=summary, epilog=_EPILOG)
        one.set_defaults(run=run)
        for file in "rules", *files:
            one.add_argument(file, metavar=file.upper())
        one.add_argument(
            "--with", dest="words", nargs="+", default=[], metavar="WORD", help="for `game`"
        )
        one.add_argument("--json", action="store_true", help="print the result as one object")
        one.add_argument("--quiet", action="store_true", help="show no progress")
        for option, value in _VALUED_OPTIONS.items():
            one.add_argument(option, metavar=value)
        return one

    moves: dict[str, Any] = {"nargs": "*", "metavar": "MOVE", "help": "the moves from the start"}
    solve = command(_solve, "Solve every position that play reaches")
    solve.add_argument("-o", "--output", metavar="TABLE", help="write the table here")
    solve.add_argument("--checkpoint", metavar="FILE", help="keep the progress here")
    command(_verify, "Check a table or a proof against the rules", "file")
    command(_probe, "Show the result of a position and of each move", "table").add_argument(
        "moves", **moves
    )
    stats = command(_stats, "Show the distances, the longest wins and the zugzwangs", "table")
    stats.add_argument("--svg", metavar="FILE", help="draw the distances")
    stats.add_argument("--tikz", metavar="FILE", help="draw the distances for LaTeX")
    play = command(_play, "Play against a table", "table")
    play.add_argument("--second", action="store_true", help="let Hissho move first")
    serve = command(_serve, "Open a table in the explorer", "table")
    serve.add_argument("--port", type=int, metavar="N", help="0 lets the system choose")
    one = command(_search, "Find who wins one position, without a table")
    one.add_argument("moves", **moves)
    one.add_argument("--margin", action="store_true", help="find the exact score")
    one.add_argument("--proof", metavar="FILE", help="write a proof here, for `verify`")
    return parser


def _refuse_overwrites(arguments: Arguments) -> None:
    written = ("output", "checkpoint", "proof", "svg", "tikz")
    seen = set()
    for name in "rules", "table", *written:
        if (path := getattr(arguments, name, None)) is not None:
            if (resolved := Path(path).resolve()) in seen:
                raise InputError(f"{path} is named twice, and would be overwritten")
            seen.add(resolved)


def own_words(words: list[str]) -> list[str] | None:
    """If the command is `own`, the words after it, followed by the common options before it."""
    place = 0
    while place < len(words) and words[place].startswith("--"):
        place += 2 if words[place] in _VALUED_OPTIONS else 1
    return words[place + 1 :] + words[:place] if words[place : place + 1] == ["own"] else None


def main(words: list[str]) -> int:
    """Run `hissho own` on `words`, and return its exit status."""
    arguments = _parser().parse_args(words)
    try:
        _refuse_overwrites(arguments)
        with limits(
            threads=arguments.threads,
            memory=arguments.memory,
            time=arguments.time_limit,
            progress=False if arguments.quiet else None,
            encoding=arguments.encoding,
        ):
            answer = arguments.run(_load(arguments), arguments)
    except KeyboardInterrupt:
        return 130
    except Error as error:
        print(f"error: {error}", file=sys.stderr)
        if arguments.json:
            failure = {"error": {"kind": kind_of(error), "message": error.args[0]}}
            print(json.dumps(failure | ({"known": error.known} if error.known else {})))
        if isinstance(error, InvalidError):
            return 1
        return 3 if isinstance(error, LimitError) else 2
    except Exception:
        # It comes from the rules, so their author wants to see where.
        traceback.print_exc()
        return 2
    if answer is not None:
        fields, text = answer
        print(json.dumps(fields) if arguments.json else text)
    return 0
