"""The examples, the notebook, the docstrings and the manual do what they say."""

import doctest
import importlib
import pkgutil
import runpy

import nbclient
import nbformat
import pytest

import hissho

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


@pytest.mark.parametrize("page", ["python.md", "own-game.md", "mastermind.md", "heaps.md"])
def test_manual(page, root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (root / "docs" / page).read_text(encoding="utf-8").replace("```", "\n")
    test = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=FLAGS).run(test)
    assert (failed, tried > 4) == (0, True)
