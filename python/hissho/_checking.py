"""Checking files, and the papers' claims."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from . import operations
from ._errors import InputError
from ._records import StrPath


@dataclass(frozen=True)
class Verified:
    """What a sound file establishes.

    Attributes:
        claim: The claim, for a person.
        trusted: What the claim still rests on that was not checked.
        rules: For a shogi variant that is not built in, the rules for which the claim holds.
        statement: The claim, for a program: its `kind`, and the figures of that kind.
        complete: Whether nothing in the claim rests on a solver's search.
    """

    claim: str
    trusted: tuple[str, ...]
    rules: str | None
    statement: dict[str, Any] | None = field(default=None, repr=False, compare=False)
    complete: bool = field(default=False, repr=False, compare=False)


def verify(
    path: StrPath,
    *,
    sample: int | None = None,
    seed: int = 0,
    plain: bool = False,
    part: tuple[int, int] | None = None,
    output: StrPath | None = None,
    receipts: Iterable[StrPath] | None = None,
    checkpoint: StrPath | None = None,
) -> Verified:
    """Check a table, proof or strategy with rules that no solver shares.

    Args:
        path: The file, which says what it is.
        sample: Check only this many positions of a table, which never proves it right.
        seed: Decides which positions those are.
        plain: Check a table one position at a time, and compare every probe. This is much slower.
        part: Check only one part of a table: `(3, 16)` is the third of sixteen.
        output: Where to write that part's receipt.
        receipts: Check only that the parts with these receipts cover the table.
        checkpoint: Keep a table's progress in this file; the same call then continues from it.

    Raises:
        InvalidError: The file is damaged or wrong, or the receipts do not cover it.
        InputError: It is of no known kind.
    """
    if isinstance(receipts, str | os.PathLike):
        receipts = [receipts]
    listed = [] if receipts is None else list(receipts)
    if receipts is not None and not listed:
        raise InputError("there are no receipts; without `receipts`, the table itself is checked")
    number, count = (None, None) if part is None else part
    found = operations.verify(
        path,
        sample=sample,
        seed=seed,
        plain=plain,
        part=number,
        parts=count,
        output=output,
        receipts=listed,
        checkpoint=checkpoint,
    )
    return Verified(found.claim, found.trusted, found.rules, found.statement, found.complete)


class Finding(operations.Finding):
    """What came of checking one claim of a paper."""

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
    findings = operations.reproduce(names=names, full=full, output=output).findings
    return [Finding(**vars(finding)) for finding in findings]
