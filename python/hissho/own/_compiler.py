"""Compiles a game's rules with Numba, to the two C functions that `packed_rules.rs` describes."""

import types
from collections.abc import Callable
from typing import Any

import numba

from .._errors import InputError
from ._rules import LARGEST_SCORE, LAYERS, Hook, Rules

_WORDS = numba.types.CPointer(numba.int64)
_SIGNATURE = numba.int64(numba.int64, numba.int64, numba.int64, _WORDS, numba.int64)


def _jit(function: Callable[..., Any]) -> Any:
    # Only compiled code calls it, and the wrappers for other callers take long to compile.
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(boundscheck=True, forceinline=True, **options)(function)


class _Jitter:
    """Compiles copies of a user's functions, which call such copies in turn."""

    def __init__(self) -> None:
        self._copies: dict[object, Any] = {}

    def __call__(self, item: Any) -> Any:
        if not isinstance(item, types.FunctionType):
            return item
        if item not in self._copies:
            names = dict(item.__globals__)
            cells = tuple(types.CellType() for _ in item.__closure__ or ())
            copy = types.FunctionType(item.__code__, names, item.__name__, item.__defaults__, cells)
            self._copies[item] = _jit(copy)
            for name in _names_in(item.__code__) & names.keys():
                names[name] = self(names[name])
            for cell, original in zip(cells, item.__closure__ or (), strict=True):
                cell.cell_contents = self(original.cell_contents)
        return self._copies[item]


def _names_in(code: types.CodeType) -> set[str]:
    inner = (_names_in(item) for item in code.co_consts if isinstance(item, types.CodeType))
    return set(code.co_names).union(*inner)


def compile_rules(rules: Rules, is_for_solver: bool) -> int:
    """The address of a C function, which lasts as long as `rules` does."""
    answer = _jit((_expansion if is_for_solver else _hooks)(rules))

    def guarded(hook: int, high: int, low: int, words: Any, room: int) -> Any:
        try:
            return answer(hook, high, low, words, room)
        except Exception:
            return -1

    try:
        function = numba.cfunc(_SIGNATURE)(guarded)
    except (numba.NumbaError, numba.core.errors.UnsupportedBytecodeError) as error:
        raise InputError(
            f"Numba cannot compile these rules; with compiled=False they run as Python. {error}"
        ) from error
    rules.compiled_code.append(function)
    return int(function.address)


def _functions(rules: Rules) -> tuple[Any, ...]:
    hooks = rules.moves, rules.ending, rules.layer, rules.symmetries, rules.player, rules.passed
    return tuple(map(_Jitter(), hooks))


# In these two, Numba drops each branch whose condition is a constant before it infers any types.
# Whatever is out of range gives -1, so that the plain rules run and say what is wrong.


def _expansion(rules: Rules) -> Callable[..., int]:
    moves, ending, layer, symmetries, player, _ = _functions(rules)
    is_wide = rules.is_wide
    has_ending = ending is not None
    has_layer = layer is not None
    has_symmetries = symmetries is not None
    has_player = player is not None

    def expand(hook: int, high: int, low: int, words: Any, room: int) -> int:
        position = (high, low) if is_wide else low
        words[0] = -1
        words[1] = 1
        if has_symmetries:
            images = 0
            itself = 0
            for image in symmetries(position):
                images += 1
                itself += image == position
            words[1] = images if itself == 1 else images // itself
        if has_ending:
            score = ending(position)
            if score is not None:
                words[0] = score
                return 2 if abs(words[0]) <= LARGEST_SCORE else -1
        written = 2
        for after in moves(position):
            if written + 3 > room:
                return -1
            key = after
            if has_symmetries:
                for image in symmetries(after):
                    if image < key:
                        key = image
            number = layer(key) if has_layer else 0
            again = player(after) == player(position) if has_player else False
            words[written] = key[0] if is_wide else 0
            words[written + 1] = key[1] if is_wide else key
            words[written + 2] = 2 * number + again
            if (words[written] | words[written + 1] | number) < 0 or number >= LAYERS:
                return -1
            written += 3
        return written

    return expand


def _hooks(rules: Rules) -> Callable[..., int]:
    moves, ending, layer, symmetries, player, passed = _functions(rules)
    is_wide = rules.is_wide
    has_ending = ending is not None
    has_layer = layer is not None
    has_symmetries = symmetries is not None
    has_player = player is not None
    has_passed = passed is not None

    @_jit
    def add(position: Any, words: Any, written: int, room: int) -> int:
        if written + 2 > room:
            raise OverflowError
        words[written] = position[0] if is_wide else 0
        words[written + 1] = position[1] if is_wide else position
        if (words[written] | words[written + 1]) < 0:
            raise OverflowError
        return written + 2

    def answer(hook: int, high: int, low: int, words: Any, room: int) -> int:
        position = (high, low) if is_wide else low
        written: int = 0
        words[0] = 0
        if hook == Hook.MOVES:
            for after in moves(position):
                written = add(after, words, written, room)
        elif hook == Hook.SYMMETRIES:
            if has_symmetries:
                for image in symmetries(position):
                    written = add(image, words, written, room)
            else:
                written = add(position, words, written, room)
        elif hook == Hook.ENDING:
            score = ending(position) if has_ending else None
            if score is not None:
                words[1] = score
                written = 2 if abs(words[1]) <= LARGEST_SCORE else -1
        elif hook == Hook.LAYER:
            words[1] = layer(position) if has_layer else 0
            written = 2 if 0 <= words[1] < LAYERS else -1
        elif hook == Hook.PLAYER:
            if has_player:
                words[1] = player(position)
                written = 2 if 0 <= words[1] <= 1 else -1
        elif has_passed:
            written = add(passed(position), words, written, room)
        return written

    return answer
