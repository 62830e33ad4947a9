from pathlib import Path

import pytest

from hissho import shogi

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def fixtures():
    return ROOT / "crates/hissho/tests/fixtures"


@pytest.fixture(scope="session")
def table(fixtures):
    return shogi.Table(fixtures / "shogi-1.table")
