"""What version 0.1.0 documents, frozen. The files in `released` are only added to."""

import doctest
import inspect
import pickle
import pkgutil
from pathlib import Path

import pytest

import hissho
from hissho import cgt, mastermind, puyo

RELEASED = Path(__file__).parent / "released"
NAMES = [line.split() for line in (RELEASED / "names.txt").read_text().splitlines()]
MARKS = {"/": "POSITIONAL_ONLY", "*": "VAR_POSITIONAL", ":": "KEYWORD_ONLY"}


@pytest.mark.parametrize("line", NAMES, ids=[line[0] for line in NAMES])
def test_name(line):
    """A line has a name and its parameters, with a mark for their kind and `=` for a default."""
    name, *released = line
    owner, _, attribute = name.rpartition(".")
    found = getattr(pkgutil.resolve_name(owner), attribute)
    now = list(inspect.signature(found).parameters.values()) if released else []
    for place, text in enumerate(released):
        kind = MARKS.get(text[0], "POSITIONAL_OR_KEYWORD")
        wanted = text.strip("/*:=")
        if wanted.startswith("_") or wanted == "native":
            continue
        [parameter] = [one for one in now if one.name == wanted]
        assert parameter.kind.name == kind
        assert kind == "KEYWORD_ONLY" or now[place] is parameter
        assert parameter.default is not parameter.empty or not text.endswith("=")
    for parameter in now:
        is_new = parameter.name not in [text.strip("/*:=") for text in released]
        if is_new and not parameter.name.startswith("_"):
            assert parameter.default is not parameter.empty


def test_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    result = doctest.testfile(str(RELEASED / "examples.txt"), False, optionflags=flags)
    assert (result.failed, result.attempted > 20) == (0, True)


def test_pickles(tmp_path):
    stored = pickle.loads((RELEASED / "results.pickle").read_bytes())
    assert stored["value"] == hissho.value("{2|0}")
    assert stored["board"].value() == 1
    assert stored["census"] == cgt.census(2)
    assert sum(map(len, stored["strategy"].lines().values())) == stored["strategy"].total
    assert mastermind.solve(stored["words"]).total == 3
    stored["proof"].save(tmp_path / "proof")
    assert "the player can keep" in hissho.verify(tmp_path / "proof").claim
    assert stored["chain"] == puyo.chain("AAAA")
    assert stored["map"].rows[0].cells[0].winner == "player"
    assert "round and round" in repr(stored["verified"])
    assert str(stored["finding"]).startswith("values-by-day: confirmed")
    assert stored["examples"].count == 1
