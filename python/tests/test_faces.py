"""The command line, the server and Python give the same answers, as they share each operation."""

import dataclasses
import json
import logging
import shutil
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import pytest

import hissho
from hissho import operations

# This is all that `python -m hissho` does for these commands, without importing the package again.
MAIN = (
    f"import sys; sys.path.insert(0, {str(Path(hissho.__file__).parent)!r}); "
    "import _native; sys.exit(_native.main(sys.argv))"
)
PROGRAM = [sys.executable, "-S", "-c", MAIN, "--json", "--threads", "1"]
SMALL = {"pegs": 3, "colors": 4}

# A command, and the fields that ask the same.
QUESTIONS = [
    ("cgt eval 1*2+^", {"expression": "1*2+^"}),
    ("cgt analyze tiles LRoL|.R..", {"ruleset": "tiles", "position": "LRoL|.R.."}),
    ("cgt analyze toppling-dominoes lrel", {"ruleset": "toppling-dominoes", "position": "lrel"}),
    ("cgt outcome nogo ...|...", {"ruleset": "nogo", "position": "...|..."}),
    (
        'cgt eval outcome(cram("....")+nogo("...|..."))',
        {"expression": 'outcome(cram("....")+nogo("...|..."))'},
    ),
    ("cgt heaps 0.77", {"code": "0.77"}),
    (
        "puyo puzzle AABB.. --pairs AB,AB --goal longest",
        {"field": "AABB..", "pairs": "AB,AB", "goal": "longest"},
    ),
    (
        "cgt heaps grundy --to 9 --position 4,9 --misere",
        {"code": "grundy", "to": 9, "position": "4,9", "misere": True},
    ),
    ("cgt construct 1*2 --check", {"value": "1*2", "check": True}),
    ("cgt reduce LoRL --to door --compare", {"position": "LoRL", "to": "door", "compare": True}),
    ("cgt census --max-tiles 3", {"max_tiles": 3}),
    ("cgt census --ruleset snort --max-size 3", {"ruleset": "snort", "max_tiles": 3}),
    ("cgt find 12", {"value": "12"}),
    ("cgt table col --family path -n 2..3", {"ruleset": "col", "family": "path", "n": [2, 3]}),
    ("cgt problems --count 3 -o set", {"count": 3, "output": "set"}),
    ("cgt grade set --baseline mcts", {"problems": "set", "baseline": "mcts"}),
    ("shogi solve small.toml", {"variant": "small.toml"}),
    ("shogi search small.toml startpos", {"variant": "small.toml", "sfen": "startpos"}),
    ("shogi probe table startpos --line", {"table": "table", "sfen": "startpos", "line": True}),
    ("shogi review table --moves 2c2b", {"table": "table", "record": "2c2b"}),
    ("shogi size small.toml", {"variant": "small.toml"}),
    ("shogi stats table --reachable", {"table": "table", "reachable": True}),
    ("shogi codes table", {"table": "table"}),
    ("shogi perft 4x4 3", {"variant": "4x4", "depth": 3}),
    ("puyo solve --width 1 --colors 1", {"width": 1, "colors": 1}),
    ("puyo map --widths 1 --colors 2", {"widths": 1, "colors": 2}),
    ("puyo cycle AB,AC,BC", {"pairs": "AB,AC,BC"}),
    ("puyo chain B...|AB..|AB..|AAB.", {"field": "B...|AB..|AB..|AAB."}),
    ("puyo play --adversary three-rules", {"adversary": "three-rules"}),
    ("puyo thesis adversary borders --width 3", {"name": "borders", "width": 3}),
    ("puyo thesis threats --width 3", {"width": 3}),
    ("puyo thesis chains 2", {"length": 2}),
    ("puyo thesis symmetric --colors 6 --pairs 7", {"colors": 6, "pairs": 7}),
    ("puyo thesis mirrored --colors 4 --pairs 5", {"colors": 4, "pairs": 5}),
    ("puyo thesis leaving AB --pairs 4", {"input": "AB", "pairs": 4}),
    ("mastermind solve --pegs 3 --colors 4", SMALL),
    ("mastermind solve --pegs 3 --colors 4 --heuristic knuth", {**SMALL, "heuristic": "knuth"}),
    ("mastermind assist --pegs 3 --colors 4 rrg=1,0", {**SMALL, "clues": ["rrg=1,0"]}),
    ("mastermind openers --pegs 3 --colors 4 --top 2", {**SMALL, "top": 2}),
    ("mastermind export strategy", {"strategy": "strategy", "knuth": True}),
    ("mastermind classes --pegs 3 --colors 4 112", {**SMALL, "earlier": ["112"]}),
    ("mastermind score 1234 1122", {"secret": "1234", "guess": "1122"}),
    ("verify strategy", {"file": "strategy"}),
]
ROUTED = {
    *["cgt/analyze", "cgt/construct", "shogi/probe", "shogi/stats", "puyo/map", "puyo/play"],
    *["puyo/cycle", "mastermind/assist", "mastermind/solve", "shogi/review"],
    *["cgt/outcome", "cgt/heaps", "puyo/puzzle"],
}
# These have no command of their own, or one that prints several answers.
ELSEWHERE = {
    "cgt_census_share",
    "cgt_first_moves",
    "cgt_problem",
    "puyo_map_row",
    "reproduce",
    "shogi_first_moves",
}


def operation_of(command):
    words = command.split()
    if words[0] == "verify":
        return "verify"
    return "/".join(words[: 3 if words[1] == "thesis" else 2])


@pytest.fixture(scope="module")
def folder(tmp_path_factory, fixtures):
    folder = tmp_path_factory.mktemp("faces")
    shutil.copy(fixtures / "shogi-1.table", folder / "table")
    shutil.copy(fixtures / "strategy-1.txt", folder / "strategy")
    shutil.copy(fixtures / "problems-1.jsonl", folder / "set")
    (folder / "small.toml").write_text("start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0")
    return folder


@pytest.fixture(scope="module")
def post(folder):
    command = [*PROGRAM, "serve", "table", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as server:
        url = json.loads(server.stdout.readline())["url"]
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def post(route, fields):
            headers = {"Content-Type": "application/json"}
            request = urllib.request.Request(
                f"{url}api/{route}", json.dumps(fields).encode(), headers
            )
            with opener.open(request, timeout=240) as reply:
                return json.load(reply)

        yield post
        server.kill()


def assert_holds(answer, printed):
    """The dataclass has every field that was printed, and nothing more that is not empty."""
    if dataclasses.is_dataclass(answer):
        fields = dict(vars(answer))
        for name, value in printed.items():
            assert_holds(fields.pop(name), value)
        assert all(value in (None, ()) for value in fields.values())
    elif isinstance(answer, tuple):
        for item, printed_item in zip(answer, printed, strict=True):
            assert_holds(item, printed_item)
    else:
        assert answer == printed


@pytest.mark.parametrize(("command", "fields"), QUESTIONS, ids=[one[0] for one in QUESTIONS])
def test_same_answer(command, fields, folder, post, monkeypatch):
    monkeypatch.chdir(folder)
    name = operation_of(command)
    printed = subprocess.run(
        [*PROGRAM, *command.split()], input=b"", capture_output=True, check=True
    )
    expected = json.loads(printed.stdout)
    with hissho.limits(threads=1):
        assert_holds(getattr(operations, name.replace("/", "_"))(**fields), expected)
    if name in ROUTED:
        assert post(name, fields) == expected


def test_every_operation_is_asked():
    functions = {name for name in operations.__all__ if name.islower()}
    asked = {operation_of(command).replace("/", "_") for command, _ in QUESTIONS}
    assert functions == asked | ELSEWHERE


def test_a_server_opens_no_file(post):
    for fields in [
        {"words": "strategy"},
        {**SMALL, "output": "new"},
        {**SMALL, "checkpoint": "new"},
    ]:
        with pytest.raises(urllib.error.HTTPError) as refusal:
            post("mastermind/solve", fields)
        with refusal.value as reply:
            assert "opens no file" in json.load(reply)["error"]["message"]


def test_notes_are_logged(caplog):
    with caplog.at_level(logging.WARNING, "hissho"):
        assert str(hissho.value("1*2")) == "1*2"
        hissho.cgt.born_by(3)
    [note] = caplog.messages
    assert "is read as 1 + *2" in note


def test_an_encoding_is_named_and_never_guessed(tmp_path):
    words = tmp_path / "words"
    words.write_bytes("señor\nsenda\n".encode("cp1252"))
    with pytest.raises(hissho.InputError, match="encoding"):
        operations.mastermind_solve(words=words)
    with hissho.limits(encoding="windows-1252"):
        assert operations.mastermind_assist(words=words).secrets == ("senda", "señor")


def test_a_picture_and_a_file_come_on_request():
    found = operations.mastermind_solve(pegs=2, colors=2, picture="tikz", with_file=True)
    assert "tikzpicture" in found.picture
    assert found.file.startswith("# hissho strategy 1")
    with pytest.raises(hissho.InputError, match="no picture"):
        operations.mastermind_score("1", "1", picture="svg")
