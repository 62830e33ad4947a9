"""Graphs, tables, and the census of any ruleset."""

import csv
import io
import itertools
import pickle

import networkx
import pytest

import hissho
from hissho import cgt, own, value


class Coloring(own.Ruleset):
    """Col or Snort by the rules as they are told. A position is each player's vertices."""

    def __init__(self, graph, ruleset):
        self.neighbours = {vertex: set(graph[vertex]) for vertex in graph}
        self.ruleset = ruleset

    def moves(self, position, player):
        mine, theirs = position if player == "left" else position[::-1]
        barring = mine if self.ruleset == "col" else theirs
        for vertex in self.neighbours.keys() - mine - theirs:
            if barring.isdisjoint(self.neighbours[vertex]):
                yield (mine | {vertex}, theirs) if player == "left" else (theirs, mine | {vertex})


@pytest.mark.parametrize("ruleset", ["col", "snort"])
def test_all_small_graphs_have_the_values_that_the_rules_give(ruleset):
    for graph in networkx.graph_atlas_g()[1:209]:
        board = cgt.Board.from_graph(ruleset, graph)
        assert board == cgt.Board(ruleset, networkx.to_graph6_bytes(graph).decode())
        plain = own.Evaluator(Coloring(graph, ruleset))
        assert board.value() == plain.value((frozenset(), frozenset()))


def test_graph6_has_a_longer_form_from_63_vertices():
    graph = networkx.gnm_random_graph(70, 200, seed=1)
    code = networkx.to_graph6_bytes(graph, header=False).decode()
    assert cgt.Board("col", code) == cgt.Board.from_graph("col", graph)


def test_a_census_of_snort_meets_every_connected_graph():
    values = set()
    for graph in filter(networkx.is_connected, networkx.graph_atlas_g()[1:19]):
        edges = " ".join(f"{one}-{other}" for one, other in graph.edges)
        for letters in itertools.product(".LR", repeat=len(graph)):
            values.add(cgt.Board("snort", f"{''.join(letters)};{edges}").value())
    census = cgt.census(4, ruleset="snort")
    assert {value(found.value) for found in census.witnesses} == values
    assert set(map(value, census.missing)) == set(cgt.born_by(2)) - values
    hottest = sorted((one.temperature for one in values), reverse=True)[:5]
    assert [hot.temperature for hot in census.hottest] == list(map(str, hottest))
    assert pickle.loads(pickle.dumps(census)).hottest == census.hottest


def test_nodes_and_edges_may_belong_to_a_player():
    graph = networkx.MultiGraph()
    graph.add_node("top", player="right")
    graph.add_edge("top", "soil", player="left")
    graph.add_edge("top", "soil")
    assert cgt.Board.from_graph("snort", graph).position == "R.;0-1"
    assert cgt.Board.from_graph("hackenbush", graph, ground="soil").position == "0-1l 0-1e"
    for ruleset, refused, cause in [
        ("hackenbush", graph, "ground"),
        ("cram", graph, "not cram"),
        ("col", networkx.DiGraph([(0, 1)]), "undirected"),
        ("col", networkx.Graph([(0, 0)]), "two different"),
    ]:
        with pytest.raises(hissho.InputError, match=cause):
            cgt.Board.from_graph(ruleset, refused)


def test_a_table_has_values_and_reads_back_from_csv():
    table = cgt.table("snort", [cgt.Board("snort", "0-1"), "....."])
    assert [row.value for row in table.rows] == [value("+-1"), value("+-{1,{3|0}}")]
    rows = csv.DictReader(io.StringIO(table.csv()))
    assert [(row["position"], value(row["value"])) for row in rows] == [
        (row.name, row.value) for row in table.rows
    ]
    with pytest.raises(hissho.InputError, match="not one of cram"):
        cgt.table("cram", [cgt.Board("domineering", "..")])


class Subtraction(own.Ruleset):
    def moves(self, heap, player):
        return [heap - taken for taken in ((1, 3) if player == "left" else (2, 3)) if taken <= heap]


def test_your_own_ruleset_has_tables_a_census_and_a_search():
    mine = own.Evaluator(Subtraction())
    built_in = cgt.table("partizan-subtraction", family="1,3;2,3;{n}", n=range(12))
    values = [row.value for row in built_in.rows]
    assert [row.value for row in mine.table(range(12)).rows] == values
    census = mine.census(reversed(range(12)), size=int)
    assert {value(found.value): found.tiles for found in census.witnesses} == {
        one: values.index(one) for one in values
    }
    assert mine.find(values[7], itertools.count()) == values.index(values[7])
    assert mine.find("*9", range(12)) is None
    with pytest.raises(ZeroDivisionError):
        mine.census(1 // heap for heap in [0])


def test_other_rulesets_have_smallest_and_constructed_boards():
    half = cgt.find("1/2", ruleset="hackenbush")
    assert (half.value(), len(half.position.split())) == (value("1/2"), 2)
    assert cgt.construct("^*", "konane").value() == value("^*")
