"""The examples, the notebook, the docstrings and the manual do what they say."""

import doctest
import importlib
import itertools
import pkgutil
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import nbclient
import nbformat
import pytest

import hissho
from hissho import cgt

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
MODULES = [found.name for found in pkgutil.walk_packages(hissho.__path__, "hissho.")]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("kayles", "[4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7]"),
        ("tic_tac_toe", "5478 positions; the start is a draw"),
        ("coins", "it is ('L', 'light')"),
    ],
)
def test_example(name, words, root, capsys):
    runpy.run_path(str(root / f"python/examples/{name}.py"))
    assert words in capsys.readouterr().out


@pytest.mark.filterwarnings("default")
def test_notebook(root, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(root / "python/examples/tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=600, startup_timeout=300)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    kinds = [kind for output in outputs for kind in output.get("data", {})]
    assert (kinds.count("image/svg+xml"), kinds.count("text/latex")) == (9, 3)


def test_docstrings():
    runner = doctest.DocTestRunner(optionflags=FLAGS)
    for module in map(importlib.import_module, ["hissho", *MODULES]):
        for test in doctest.DocTestFinder().find(
            module, extraglobs={"hissho": hissho, "Fraction": Fraction}
        ):
            runner.run(test)
    assert runner.failures == 0
    assert runner.tries > 15


def run_page(page):
    text = page.read_text(encoding="utf-8").replace("```", "\n")
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, page.name, 0)
    failed, tried = doctest.DocTestRunner(optionflags=FLAGS).run(test)
    assert failed == 0
    assert tried > 4


@pytest.mark.parametrize(
    "page",
    [
        "heaps.md",
        "own-classes.md",
        "own-game.md",
        "python.md",
        "shogi-records.md",
        "tutorial-proof.md",
        "tutorial-survey.md",
        "wordle.md",
    ],
)
def test_manual(page, root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_page(root / "docs" / page)


def code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def test_the_tutorial_on_your_own_game(root, tmp_path, monkeypatch):
    """The Rust tests run the `console` blocks, but their program lacks `hissho own`."""
    monkeypatch.setenv("PYTHONPATH", str(Path(hissho.__file__).parents[1]))
    page = root / "docs/tutorial-own-game.md"
    for rules in code_blocks(page, "python"):
        name = rules.splitlines()[0].removeprefix("# ")
        (tmp_path / name).write_text(rules)
    sessions = code_blocks(page, "shell-session")
    assert sessions
    for session in sessions:
        line, shown = session.split("\n", 1)
        command = [sys.executable, "-m", *shlex.split(line.removeprefix("$ "))]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        status = f"? {run.returncode}\n" if run.returncode else ""
        assert status + run.stdout + run.stderr == shown


def prose(page):
    """A page without its blocks of code."""
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    """The anchors that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_in_the_manual_leads_somewhere(root):
    broken = []
    for page in [root / "README.md", *(root / "docs").glob("*.md")]:
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def compiled(folder, document):
    """The log of a run of pdfLaTeX without errors."""
    (folder / "page.tex").write_text(document, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "page.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout
    return run.stdout


needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex and TikZ")


@needs_latex
def test_the_worked_example_compiles_to_one_page(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = root / "docs/tutorial-survey.md"
    run_page(page)
    (document,) = code_blocks(page, "latex")
    log = compiled(tmp_path, document)
    assert "(1 page," in log
    assert "Overfull" not in log


@needs_latex
def test_any_table_and_graph_compile_and_fit_the_page(tmp_path):
    values = [*cgt.born_by(2), *map(hissho.value, ["^<3>", "-1/2v[2]*", "Miny(1/4)", "^5*3"])]
    names = [r"\stop{$_^&%#~}", "[1]", "*", "", "é<|>" * 60]
    named = zip(itertools.cycle(names), values)
    pieces = [
        cgt.Table(tuple(cgt.Row(name, name, one) for name, one in named)).latex(),
        cgt.table("amazons", family="x.^n|o.^n", n=range(1, 5)).latex(),
        cgt.table("partizan-subtraction", family="1;2;{n}", n=range(90)).latex(),
        cgt.Board("snort", "L.R#;0-1 1-2 2-3 0-2").tikz(),
        cgt.Board("hackenbush", "0-1l 1-1e 1-2r 1-2l").tikz(),
        cgt.Board("partizan-subtraction", "1,3;2;12").tikz(),
    ]
    start = r"\documentclass{article}\usepackage{tikz}\begin{document}"
    assert "Overfull" not in compiled(tmp_path, "\n\n".join([start, *pieces, r"\end{document}"]))
