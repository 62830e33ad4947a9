"""A game against a table, at the terminal."""

from .._errors import InputError
from ._probing import Prober, Rated, after_move
from ._rules import Hook


def play(prober: Prober, first: bool) -> None:
    rules = prober.rules
    # Each position so far, with whether the person is to move in it.
    line = [(rules.start, first)]
    while True:
        number, is_person = line[-1]
        position, moves = prober.probe(number)
        if not moves:
            score = position.score if is_person else -position.score
            verdict = "You win" if score > 0 else "You lose" if score < 0 else "It is a draw"
            margin = f" by {abs(score)}" if abs(score) > 1 else ""
            print(f"\n{rules.text(number)}\n{verdict}{margin}.")
            return
        if is_person:
            print(f"\n{rules.text(number)}\nWith best play, this is a {position} for you.")
            typed = _ask(f"Your move ({', '.join(rules.named_moves(number))}; hint, undo, quit): ")
            try:
                after = after_move(rules, number, typed)
            except InputError as error:
                if typed.casefold() == "quit":
                    return
                _other_command(typed.casefold(), line, moves, error)
                continue
        else:
            print(f"Hissho plays {moves[0].name}.")
            after = moves[0].number
        mover = rules.ask(Hook.PLAYER, number)
        moves_again = bool(mover) and mover == rules.ask(Hook.PLAYER, after)
        line.append((after, is_person == moves_again))


def _ask(prompt: str) -> str:
    try:
        return input(prompt).strip()
    except EOFError:
        return "quit"


def _other_command(
    typed: str, line: list[tuple[int, bool]], moves: list[Rated], error: InputError
) -> None:
    if typed == "hint":
        for move in moves:
            print(f"  {move.name}: {move}")
    elif typed == "undo":
        own_turns = [place for place, (_, is_person) in enumerate(line[:-1]) if is_person]
        if own_turns:
            del line[own_turns[-1] + 1 :]
    else:
        print(error)
