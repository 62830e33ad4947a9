"""Checking files, and the papers' claims."""

from dataclasses import dataclass
from typing import Literal

from . import _native
from ._records import StrPath, read


@dataclass(frozen=True)
class Verified:
    """What a sound file establishes.

    Attributes:
        claim: The claim, for a person.
        trusted: What the claim still rests on that was not checked.
        rules: For a table of a variant that is not built in, the rules for which the claim holds.
    """

    claim: str
    trusted: tuple[str, ...]
    rules: str | None


def verify(path: StrPath, *, sample: int | None = None, seed: int = 0) -> Verified:
    """Check a table, proof or strategy with rules that no solver shares.

    Args:
        path: The file, which says what it is.
        sample: Check only this many positions of a table, which never proves it right.
        seed: Decides which positions those are.

    Raises:
        InvalidError: The file is damaged or wrong.
        InputError: It is of no known kind.
    """
    return read(Verified, _native.verify(path, sample, seed))


@dataclass(frozen=True)
class Finding:
    """What came of checking one claim of a paper.

    Attributes:
        id: The claim's name.
        paper: The authors and title.
        place: Where the paper makes the claim.
        claim: The claim, in our words.
        reading: What was assumed where the text leaves room, or a figure is missing.
        found: What computation gives.
        verdict: How the two compare.
        proved: Computation settles the whole claim as read. Otherwise it was tested up to a bound.
        extent: How far the check went.
        commands: Commands that show the evidence, or a sample of it, when run in turn.
        proofs: The names of the files behind it, which a report has beside it.
    """

    id: str
    paper: str
    place: str
    claim: str
    reading: str | None
    found: str
    verdict: Literal["confirmed", "differs", "undecided"]
    proved: bool
    extent: str
    commands: tuple[str, ...]
    proofs: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.id}: {self.verdict}\n  claim: {self.claim}\n  found: {self.found}"


def reproduce(*names: str, full: bool = False, output: StrPath | None = None) -> list[Finding]:
    """Recompute the claims of the five papers.

    >>> reproduce("green-four-tiles")[0].verdict
    'differs'

    Args:
        names: Ids of claims, or papers: `turning-tiles`, `green-tiles`, `tachihara`, `quan` or
            `ogata-kai`. By default, all.
        full: Run the deep versions, which take several minutes.
        output: A folder for a report with figures, and the proofs. At a limit, it has what was
            found until then.
    """
    return [read(Finding, finding) for finding in _native.reproduce(names, full, output)]
