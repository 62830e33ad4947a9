"""The usual notation of a value, as LaTeX."""

import re

_SYMBOLS = {
    "^^": r"{\Uparrow}",
    "vv": r"{\Downarrow}",
    "^": r"{\uparrow}",
    "v": r"{\downarrow}",
    "*": r"{\ast}",
    "+-": r"{\pm}",
    "{": r"\{",
    "}": r"\}",
    "Tiny": r"\mathrm{Tiny}",
    "Miny": r"\mathrm{Miny}",
}
_TOKEN = re.compile(r"(\d+)/(\d+)|<(\d+)>|(\[\d+\])|(\|+)|\^\^|vv|\+-|Tiny|Miny|[\^v*{}]")


def _token(match: re.Match[str]) -> str:
    numerator, denominator, power, power_sum, slashes = match.groups()
    if numerator:
        return rf"\tfrac{{{numerator}}}{{{denominator}}}"
    if slashes:
        return r"\mathrel{" + r"\vert" * len(slashes) + "}"
    return f"^{{{power or power_sum}}}" if power or power_sum else _SYMBOLS[match[0]]


def latex(notation: str) -> str:
    return _TOKEN.sub(_token, notation)
