"""The examples, the notebook, the docstrings and the manual do what they say."""

import doctest
import importlib
import itertools
import pkgutil
import runpy
import shutil
import subprocess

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
        for test in doctest.DocTestFinder().find(module, extraglobs=NAMES):
            runner.run(test)
    assert (runner.failures, runner.tries > 15) == (0, True)


NAMES = {"hissho": hissho, "Fraction": importlib.import_module("fractions").Fraction}


def run_page(page):
    text = page.read_text(encoding="utf-8").replace("```", "\n")
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, page.name, 0)
    failed, tried = doctest.DocTestRunner(optionflags=FLAGS).run(test)
    assert (failed, tried > 4) == (0, True)


@pytest.mark.parametrize(
    "page",
    [
        *["python.md", "own-classes.md", "wordle.md", "heaps.md", "surveys.md", "own-game.md"],
        "shogi-records.md",
    ],
)
def test_manual(page, root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_page(root / "docs" / page)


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
    page = root / "docs/surveys.md"
    run_page(page)
    document = page.read_text(encoding="utf-8").split("```latex\n")[1].split("```")[0]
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
