import pickle

import pytest

import hissho
from hissho import heaps


def test_values_are_an_array_past_the_period():
    values = heaps.Game("kayles").values(100_000)
    assert (values.typecode, len(values)) == ("I", 100_001)
    assert values[72:84] == values[99_984:99_996]
    assert heaps.Game("nim").values(70_000)[-1] == 70_000


def test_a_period_has_a_proof(tmp_path):
    found = heaps.Game("Dawson's Kayles").period(proof=tmp_path / "proof")
    assert (found.code, found.period, found.preperiod) == ("0.07", 34, 53)
    assert hissho.verify(tmp_path / "proof").statement["period"] == 34


def test_heaps_add_to_other_games():
    assert heaps.Game("0.77").value(4, 5, 9) == hissho.value("*")
    assert heaps.Game("0.77").value(5) + hissho.value("^") == hissho.value('heap("0.77", 5) + ^')
    assert heaps.Game("0.77").value() == 0


def test_misere_play():
    game = pickle.loads(pickle.dumps(heaps.Game("kayles")))
    assert game.play(4, misere=True).outcome == "P"
    assert [genus.text for genus in game.genera(5)[4:]] == ["1^031", "4^146"]


def test_limits_and_bad_input():
    with pytest.raises(hissho.InputError, match="did you mean"):
        heaps.Game("kayels")
    with pytest.raises(hissho.InputError, match="negative"):
        heaps.Game("kayles").values(-1)
    with pytest.raises(hissho.InputError, match="whole number"):
        heaps.Game("kayles").play(-1)
    with hissho.limits(time="200ms"), pytest.raises(hissho.TimeLimitError):
        heaps.Game("officers").period()
    with hissho.limits(memory="100M"), pytest.raises(hissho.MemoryLimitError):
        heaps.Game("kayles").values(10**9)


def test_a_plot_names_the_period():
    assert "period 12 from 71" in heaps.Game("kayles").svg()
