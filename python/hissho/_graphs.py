"""Graphs of NetworkX as the text of positions. NetworkX itself is never imported."""

from collections.abc import Hashable, Mapping
from typing import Any

from ._errors import InputError


def _letter(attributes: Mapping[str, Any], neither: str) -> str:
    player = attributes.get("player")
    if player not in (None, "left", "right"):
        raise InputError(f"a `player` is 'left' or 'right', not {player!r}")
    return neither if player is None else str(player[0])


def position(ruleset: str, graph: Any, ground: Hashable | None) -> str:
    """The vertices are numbered in the graph's order, but the ground comes first."""
    if graph.is_directed():
        raise InputError("these games are played on undirected graphs")
    name = ruleset.strip().lower()
    if name == "hackenbush":
        return _hackenbush(graph, ground)
    if name not in ("col", "snort"):
        raise InputError(f"col, snort and hackenbush are played on graphs, but not {ruleset}")
    if ground is not None:
        raise InputError("only hackenbush has a ground")
    numbers = {node: number for number, node in enumerate(graph)}
    letters = "".join(_letter(graph.nodes[node], ".") for node in graph)
    return letters + ";" + " ".join(f"{numbers[u]}-{numbers[v]}" for u, v in graph.edges())


def _hackenbush(graph: Any, ground: Hashable | None) -> str:
    if ground is None or ground not in graph:
        raise InputError("give a node of the graph as the `ground`")
    order = [ground, *(node for node in graph if node != ground)]
    numbers = {node: number for number, node in enumerate(order)}
    edges = graph.edges(data=True)
    return " ".join(f"{numbers[u]}-{numbers[v]}{_letter(data, 'e')}" for u, v, data in edges) or "0"
