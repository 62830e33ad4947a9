# Generated from the library's types by scripts/generate-types.
"""A function for each command, with its options, defaults and answer.

>>> shogi_perft(4, variant="minishogi").nodes
35401
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ._records import Answer, StrPath, Time, call

__all__ = [
    "AdversaryFailure",
    "Analysis",
    "Assistance",
    "Branch",
    "Built",
    "Census",
    "CensusShare",
    "Chain",
    "ChainShape",
    "Choice",
    "Classes",
    "Codes",
    "Component",
    "Count",
    "Counts",
    "Coverage",
    "CycleAnswer",
    "Decision",
    "Difference",
    "Evaluation",
    "Examples",
    "Exported",
    "FieldLeft",
    "Finding",
    "Findings",
    "FirstMove",
    "FirstMoves",
    "FoundStrategy",
    "GameOutcome",
    "Genus",
    "Graded",
    "Group",
    "HeapMove",
    "Heaps",
    "Hot",
    "LegalMoves",
    "LongestWins",
    "MapCell",
    "MapRow",
    "MapRowAnswer",
    "MatchState",
    "Metadata",
    "MostThreats",
    "Moves",
    "Nodes",
    "Opener",
    "Play",
    "ProbeAnswer",
    "Problem",
    "ProblemSet",
    "PuyoTable",
    "PuzzleAnswer",
    "PuzzleSolution",
    "PuzzleTurn",
    "RankedMove",
    "Ranking",
    "RareHeaps",
    "Reachable",
    "Reduction",
    "Report",
    "Review",
    "ReviewedGuess",
    "ReviewedMove",
    "Round",
    "Scored",
    "SearchAnswer",
    "Sighting",
    "SizeAnswer",
    "SolveAnswer",
    "SparePuyos",
    "Start",
    "StatsAnswer",
    "Symmetric",
    "SymmetricStacks",
    "Trial",
    "Turn",
    "ValueRow",
    "ValueTable",
    "Verification",
    "Winner",
    "Winners",
    "WinningMove",
    "Witness",
    "cgt_analyze",
    "cgt_census",
    "cgt_census_share",
    "cgt_construct",
    "cgt_eval",
    "cgt_find",
    "cgt_first_moves",
    "cgt_grade",
    "cgt_heaps",
    "cgt_outcome",
    "cgt_problem",
    "cgt_problems",
    "cgt_reduce",
    "cgt_table",
    "mastermind_assist",
    "mastermind_classes",
    "mastermind_export",
    "mastermind_openers",
    "mastermind_score",
    "mastermind_solve",
    "puyo_chain",
    "puyo_cycle",
    "puyo_map",
    "puyo_map_row",
    "puyo_play",
    "puyo_puzzle",
    "puyo_solve",
    "puyo_thesis_adversary",
    "puyo_thesis_chains",
    "puyo_thesis_leaving",
    "puyo_thesis_mirrored",
    "puyo_thesis_symmetric",
    "puyo_thesis_threats",
    "reproduce",
    "shogi_codes",
    "shogi_first_moves",
    "shogi_perft",
    "shogi_probe",
    "shogi_review",
    "shogi_search",
    "shogi_size",
    "shogi_solve",
    "shogi_stats",
    "verify",
]


@dataclass(frozen=True)
class Evaluation(Answer):
    """The result of an expression.

    Attributes:
        value: A game, a number, a set, an outcome, `true` or `false`.
        notes: How text was read that CGSuite would read as another value.
        winning_moves: For the `outcome` of a sum of positions, a move for each player who wins
            by starting in one.
    """

    value: str
    notes: tuple[str, ...] = ()
    winning_moves: tuple[WinningMove, ...] = ()


@dataclass(frozen=True)
class Analysis(Answer):
    """A position's value and moves.

    Attributes:
        value: The canonical value.
        outcome: Who wins.
        temperature: How urgent it is to move; below 0 for a number.
        position: The position in plain form.
        moves: Each player's moves.
    """

    value: str
    outcome: Literal["L", "R", "N", "P"]
    temperature: str
    position: str
    moves: Moves


@dataclass(frozen=True)
class Decision(Answer):
    """Who wins a position.

    Attributes:
        outcome: Who wins, if both starts were searched.
        left: Left's start, if it was searched.
        right: Right's start, if it was searched.
        position: The position in plain form.
        misere: Whether this is for misère play.
    """

    outcome: Literal["L", "R", "N", "P"] | None
    left: Start | None
    right: Start | None
    position: str
    misere: bool


@dataclass(frozen=True)
class FirstMoves(Answer):
    """A player's moves, with only one of any that are plainly as good as each other.

    Attributes:
        moves: The likeliest to win come first.
    """

    moves: tuple[FirstMove, ...]


@dataclass(frozen=True)
class Heaps(Answer):
    """The nim-values of a heap game, and what else was asked of it.

    Attributes:
        code: The game's code in plain form.
        period: The least period of the nim-values, if one is proved.
        preperiod: The least heap from which that period holds.
        computed: The heaps that were computed.
        values: The nim-values from heap 0: up to `to`, or else the first hundred at most.
        misere: Whether `outcome` and `winning_moves` are for misère play.
        outcome: Who wins the position: the next player (`N`) or the previous one (`P`).
        value: The position's nim-value in normal play.
        winning_moves: The position's winning moves, or the first hundred of them.
        more_moves: Whether the position has more winning moves than are listed.
        genus: In misère play, the position's genus.
        genera: In misère play, the genus of each heap up to `to`.
    """

    code: str
    period: int | None
    preperiod: int | None
    computed: Coverage
    values: tuple[int, ...]
    misere: bool
    outcome: Literal["L", "R", "N", "P"] | None = None
    value: int | None = None
    winning_moves: tuple[HeapMove, ...] | None = None
    more_moves: bool | None = None
    genus: Genus | None = None
    genera: tuple[Genus, ...] = ()


@dataclass(frozen=True)
class ValueTable(Answer):
    """Positions with their values, outcomes and temperatures. It is displayed in columns.

    Attributes:
        rows: One for each position, in the order in which they were given.
    """

    rows: tuple[ValueRow, ...]


@dataclass(frozen=True)
class Built(Answer):
    """A board that was built to have a value.

    Attributes:
        value: The value.
        ruleset: The game that the board is of.
        position: The board.
        tiles: Its tiles, vertices or rooms, with the token's; in Konane, its stones.
        rows: The rows of `position`.
        columns: The columns of `position`.
        checked: Whether it was evaluated, and found to have that value.
        notes: How text was read that CGSuite would read as another value.
    """

    value: str
    ruleset: str
    position: str
    tiles: int
    rows: int
    columns: int
    checked: bool
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reduction(Answer):
    """The image of a position in another ruleset.

    Attributes:
        position: The new position.
        same_tree: Whether the game trees are the same, if they were compared.
        difference: If they were compared: where they first differ, if they do.
    """

    position: str
    same_tree: bool | None = None
    difference: Difference | None = None


@dataclass(frozen=True)
class Census(Answer):
    """The values of some boards.

    Attributes:
        values: The number of different values.
        sizes: The number of values up to each size of board.
        witnesses: A smallest board for each value, smallest first.
        missing: The values that do not occur, among the 22 born by day 2.
        hottest: Up to five witnesses with the highest temperatures, hottest first.
    """

    values: int
    sizes: tuple[Count, ...]
    witnesses: tuple[Witness, ...]
    missing: tuple[str, ...]
    hottest: tuple[Hot, ...]


@dataclass(frozen=True)
class CensusShare(Answer):
    """What one share of a census found.

    Attributes:
        sightings: Of all shares' sightings of a value, its witness has the least `tiles`, and
            then `order`.
    """

    sightings: tuple[Sighting, ...]


@dataclass(frozen=True)
class Witness(Answer):
    """A value and a smallest board that has it. Which board it is does not depend on the threads.

    Attributes:
        value: The value.
        position: The board.
        tiles: The board's size: in Turning Tiles, the tiles with the token's.
    """

    value: str
    position: str
    tiles: int


@dataclass(frozen=True)
class ProblemSet(Answer):
    """Problems that were generated.

    Attributes:
        problems: How many.
        set: The problems themselves, unless they were written to a file.
    """

    problems: int
    set: tuple[Problem, ...] = ()


@dataclass(frozen=True)
class Problem(Answer):
    """One problem. As a line of JSON it is a sample for Inspect.

    Attributes:
        id: Its name within the set.
        input: The rules, the board and the question.
        target: Every winning move.
        metadata: What a solver should not see.
    """

    id: str
    input: str
    target: tuple[str, ...]
    metadata: Metadata


@dataclass(frozen=True)
class Report(Answer):
    """The grades of a set of replies.

    Attributes:
        problems: The problems. Each gets one grade in each epoch.
        share: The share that is right of all problems, in all epochs. An unreadable or missing
            reply is not right.
        share_interval: Wilson's 95% confidence interval for `share`. Further epochs do not
            narrow it, as a problem's replies are not independent.
        right: See [`Grade::Right`].
        losing: See [`Grade::Losing`].
        illegal: See [`Grade::Illegal`].
        unreadable: See [`Grade::Unreadable`].
        missing: See [`Grade::Missing`].
        accuracy: The share that is right of the replies in which a move could be read; `None`
            if there are none.
        interval: Wilson's 95% confidence interval for `accuracy`.
        groups: By difficulty, by kind, and by both.
        epochs: How many times over the problems were answered.
        answers: Epoch by epoch, in the order of the problems.
    """

    problems: int
    share: float
    share_interval: tuple[float, ...]
    right: int
    losing: int
    illegal: int
    unreadable: int
    missing: int
    accuracy: float | None
    interval: tuple[float, ...] | None
    groups: tuple[Group, ...]
    epochs: int
    answers: tuple[Graded, ...]


@dataclass(frozen=True)
class SolveAnswer(Answer):
    """What solving a variant found.

    Attributes:
        positions: All positions, reachable or not.
        wins: The positions that the player to move wins.
        losses: The positions that the player to move loses.
        draws: The drawn positions.
        longest: The most plies of any position that has a distance.
        start: The outcome of the starting position.
        ranks: The ranks that shared the work, if there were several.
        bytes_sent: The bytes that those sent each other.
    """

    positions: int
    wins: int
    losses: int
    draws: int
    longest: int
    start: GameOutcome
    ranks: int | None = None
    bytes_sent: int | None = None


@dataclass(frozen=True)
class SearchAnswer(Answer):
    """What a search has proved of one position.

    Attributes:
        result: The result for the player to move.
        move: A move that wins, in USI notation. There is none in a loss, or once the game is
            over.
        plies_at_most: The winner needs no more plies than this. A quicker win may exist. If
            only the rule on perpetual check decides, there is no such number: it is null in
            JSON, and `Outcome::ENDLESS` in Rust.
        variation: One way for the game to go, to its end. Neither side's moves need be the
            best. If the game need not end, this is only the winning move.
        sfen: The position, as plain SFEN.
    """

    result: Literal["win", "loss"]
    move: str | None
    plies_at_most: int | None
    variation: tuple[str, ...]
    sfen: str


@dataclass(frozen=True)
class LegalMoves(Answer):
    """The moves of the player to move, in USI notation.

    Attributes:
        sfen: The position, as plain SFEN.
        moves: Every legal move.
        attacks: Those with which a win may begin: all of them, or in a mating problem the
            checks.
    """

    sfen: str
    moves: tuple[str, ...]
    attacks: tuple[str, ...]


@dataclass(frozen=True)
class ProbeAnswer(Answer):
    """What a table says of one position.

    Attributes:
        result: Who wins.
        plies: The moves of both players until the end; none for a draw, or if only the rule on
            perpetual check decides.
        sfen: The position, as plain SFEN.
        moves: Every legal move, best first. Where perpetual check loses, only the first of
            several with one outcome is sure to make progress.
        best_line: Best play to the end, if it was asked for. A result without a distance has no
            moves here.
    """

    result: Literal["win", "loss", "draw"]
    plies: int | None
    sfen: str
    moves: tuple[RankedMove, ...]
    best_line: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Review(Answer):
    """What a table says of each move of a game.

    Attributes:
        result: Who wins.
        plies: The moves of both players until the end; none for a draw, or if only the rule on
            perpetual check decides.
        sfen: The first position, as plain SFEN.
        moves: The moves in order, and then the resignation if there was one.
        thrown_away: The number of the last mistake, after which the result did not change; none
            without mistakes.
        perpetual_checker: Who has lost at the end by repeating a position with perpetual check,
            if that loses.
    """

    result: Literal["win", "loss", "draw"]
    plies: int | None
    sfen: str
    moves: tuple[ReviewedMove, ...]
    thrown_away: int | None
    perpetual_checker: str | None


@dataclass(frozen=True)
class SizeAnswer(Answer):
    """What solving a variant would take. A count that can pass 2^53 is text.

    Attributes:
        positions: The positions, if they were counted.
        estimated_positions: Otherwise an estimate, from random placements.
        give_or_take: Twice the standard error of that estimate.
        memory_at_least: The bytes that solving claims at once.
        limit: The fixed limit that rules out a table, if there is one.
        estimated_memory: An estimate of the bytes in use at the end of solving.
        estimated_disk: An estimate of the table file's bytes.
        estimated_seconds: An estimate of the CPU seconds that solving takes, which may be off
            by a factor of three.
    """

    memory_at_least: str
    limit: str | None
    estimated_memory: float
    estimated_disk: float
    estimated_seconds: float
    positions: str | None = None
    estimated_positions: float | None = None
    give_or_take: float | None = None


@dataclass(frozen=True)
class StatsAnswer(Answer):
    """What a table holds.

    Attributes:
        positions: The wins, losses and draws together.
        wins: The positions that the player to move wins.
        losses: The positions that the player to move loses.
        draws: The drawn positions.
        longest: The most plies of any position that has a distance.
        histogram: Positions by their plies to the end: losses at even places and wins at odd
            ones.
        longest_wins: The positions whose win takes the most plies.
        full_zugzwangs: Mutual zugzwangs that the player to move loses, whoever that is.
        half_zugzwangs: Mutual zugzwangs that the player to move loses, and that are drawn with
            the other to move.
        reachable: The positions that play reaches, if they were asked for.
        perpetual_check: The wins and losses that only the rule on perpetual check decides, if
            the variant has that rule. They are not in the histogram.
    """

    positions: int
    wins: int
    losses: int
    draws: int
    longest: int
    histogram: tuple[int, ...]
    longest_wins: LongestWins
    full_zugzwangs: Examples
    half_zugzwangs: Examples
    reachable: Reachable | None = None
    perpetual_check: Counts | None = None


@dataclass(frozen=True)
class Codes(Answer):
    """What Tachihara's codes stand for. A code has the turn, a square for each king, and a square
    and an owner for each other piece; a piece in hand has its own king's square. A piece that
    can promote has one bit more. Identical pieces are told apart, so a position has several
    codes.

    Attributes:
        bits: The length of a code.
        without_overlap: Codes with no two pieces on a square.
        positions: The different legal positions, with the first player to move, that have a
            code.
        legal: Codes of legal positions, with either player to move.
        without_multiple_checks: Codes of legal positions in which at most one piece gives
            check.
    """

    bits: int
    without_overlap: int
    positions: int
    legal: Winners
    without_multiple_checks: Winners


@dataclass(frozen=True)
class Nodes(Answer):
    """A count of move sequences.

    Attributes:
        nodes: How many there are.
    """

    nodes: int


@dataclass(frozen=True)
class Winner(Answer):
    """Who wins a game of Puyo Puyo.

    Attributes:
        verdict: The side that wins.
        height: The least height to which the player can keep, if the player wins and that was
            shown.
        rows: The situations, up to symmetry, in which the strategy says what to do.
        method: The options under which it was found, for a person.
        height_at_most: A height to which the player can keep, where it was not shown to be the
            least.
    """

    verdict: Literal["player", "adversary"]
    height: int | None
    rows: int
    method: str
    height_at_most: int | None = None


@dataclass(frozen=True)
class PuyoTable(Answer):
    """Who wins each width and number of colours.

    Attributes:
        lookahead: The lookahead.
        rows: One for each width, from 1.
        skipped: Why each file that could not be used was passed over.
    """

    lookahead: int
    rows: tuple[MapRow, ...]
    skipped: tuple[str, ...]


@dataclass(frozen=True)
class MapRowAnswer(Answer):
    """What the search of one width found.

    Attributes:
        proofs: The text of each proof.
        exhausted: Whether more time would find no more.
    """

    proofs: tuple[str, ...]
    exhausted: bool


@dataclass(frozen=True)
class CycleAnswer(Answer):
    """A way to place a periodic input for ever.

    Attributes:
        height: The highest settled column.
        least: Whether that is the least possible. Otherwise it is only a bound, from beam
            search.
        height_at_least: No play keeps to a lower height than this.
        lead_in: The placements from the empty board.
        loop: The placements that then repeat.
        turns: All of those, each with its pair and its field.
    """

    height: int
    least: bool
    height_at_least: int
    lead_in: tuple[int, ...]
    loop: tuple[int, ...]
    turns: tuple[Turn, ...]


@dataclass(frozen=True)
class Chain(Answer):
    """How a field settled.

    Attributes:
        chain: The number of rounds in which something vanished. Where a URL goes on to place
            pairs, this is the longest of their chains.
        settled: The field at the end.
        score: The points of Puyo Puyo Tsu for two players, without the bonus for an empty
            field.
        real: Whether it is the real game's field, whose 13th row is hidden.
        steps: Every round.
        notes: What a URL has that was not played, such as a pair without a place, or a puzzle's
            goal.
    """

    chain: int
    settled: str
    score: int
    real: bool
    steps: tuple[Round, ...]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class PuzzleAnswer(Answer):
    """What a search has found of a puzzle.

    Attributes:
        solved: Whether it has a solution.
        count: How many it has, in decimal digits, as that can pass 2^53.
        chain: Where the longest chain was sought, its length.
        solutions: The first solutions, in the order of their placements.
        field: The field, in plain form.
        pairs: The pairs, in plain form.
        goal: The goal, in plain form. For the longest chain, it is a chain of that length.
    """

    solved: bool
    count: str
    chain: int | None
    solutions: tuple[PuzzleSolution, ...]
    field: str
    pairs: str
    goal: str


@dataclass(frozen=True)
class MatchState(Answer):
    """A match after a move.

    Attributes:
        side: Your side.
        field: The settled field.
        queue: The known pairs, the next to fall first.
        chain: The length of the chain that the last move set off.
        steps: The rounds of that chain.
        over: Whether one of the thesis's adversaries has run out of colours.
        height_at_most: Against a strategy of the player's: no settled field is higher. It need
            not be the least such height.
    """

    side: Literal["player", "adversary"]
    field: str
    queue: tuple[str, ...]
    chain: int
    steps: tuple[Round, ...]
    over: bool
    height_at_most: int | None = None


@dataclass(frozen=True)
class Trial(Answer):
    """What came of trying every placement against every pair that an adversary's rules allow.

    Attributes:
        failure: The first failure that was met, if any. The trial ends there.
        positions: The positions met, without regard to the names of colours or to cells that
            cannot matter.
        longest_run: The longest vertical run.
        most_threats: The most colours that could complete a row of four within reach.
        third_rule_walls: The walls at which the third rule was needed, from the lower column's
            top upwards: the falling colours are `B` and `C`, and any other is `?`.
    """

    failure: AdversaryFailure | None
    positions: int
    longest_run: int
    most_threats: int
    third_rule_walls: tuple[str, ...]


@dataclass(frozen=True)
class MostThreats(Answer):
    """The most threats on any board.

    Attributes:
        at_most: No board has more than this many colours that could complete a row of four
            within reach.
        threats: How many colours could complete a row of four within reach on `field`.
        field: A board with the most threats that were found.
    """

    at_most: int
    threats: int
    field: str


@dataclass(frozen=True)
class ChainShape(Answer):
    """A chain at width 2 with one group in each round, set off by a pair of two colours.

    Attributes:
        pairs: The vertical pairs that it leaves, or uses.
        optimal: No chain within the options does better. Otherwise the beam dropped some
            shapes.
        field: The field just after the pair has landed, upright, on top of one column.
    """

    pairs: int
    optimal: bool
    field: str


@dataclass(frozen=True)
class SymmetricStacks(Answer):
    """Property 5.2, over all plays whose left column is a stack of three colours or more, one run
    to set the chain off, and the stack in reverse.

    Attributes:
        plays: Such plays, up to exchanging the colours of a pair.
        tightest: The one with the fewest single puyos beyond the property's bound.
    """

    plays: int
    tightest: Symmetric | None


@dataclass(frozen=True)
class SparePuyos(Answer):
    """The mirrored stacks with the fewest spare puyos, if any play builds such stacks.

    Attributes:
        field: Their field.
        spare: The puyos in it that belong to neither stack.
    """

    field: str | None
    spare: int | None


@dataclass(frozen=True)
class FieldLeft(Answer):
    """A board that some play leaves.

    Attributes:
        field: The board, if any play leaves just those puyos.
    """

    field: str | None


@dataclass(frozen=True)
class FoundStrategy(Answer):
    """A strategy that was found.

    Attributes:
        total: The sum of the guesses over all secrets, the last, correct guess included, each
            by its weight if it has one.
        worst: The most guesses that a secret takes.
        secrets: The number of secrets.
        weight: The sum of their weights, if that is not their number.
        first_guess: The guess that every game starts with.
        optimal: Whether it is proved best for its options or, for one that was read, whether
            its file says so.
        objective: What it is proved to make least, unless it follows a rule of thumb.
        heuristic: The rule of thumb that it follows, if it does.
        tree: Its guesses, if they were asked for.
    """

    total: int
    worst: int
    secrets: int
    first_guess: str
    optimal: bool
    weight: int | None = None
    objective: Literal["total", "worst"] | None = None
    heuristic: Literal["knuth", "expected-size", "entropy", "most-parts", "first"] | None = None
    tree: Branch | None = None


@dataclass(frozen=True)
class Ranking(Answer):
    """The best first guesses.

    Attributes:
        openers: The lowest total first, and equal totals in dictionary order.
        candidates: How many first guesses compete: every word, or the lowest code of each
            class.
        compared: How many of those are listed, or proved to come after those that are.
        weight: What a total is divided by for its average: the number of secrets, or the sum of
            their weights.
    """

    openers: tuple[Opener, ...]
    candidates: int
    compared: int
    weight: int


@dataclass(frozen=True)
class Assistance(Answer):
    """What to guess next.

    Attributes:
        guess: The guess.
        remaining: How many secrets fit the answers so far.
        optimal: Whether it is proved that no guess is better.
        solved: Whether the guess has been made already, and was right.
        may_be_secret: Whether the guess fits the answers so far.
        ruled_out: Why it does not, if it does not.
        total: The guesses from here on, summed over the remaining secrets, if a whole strategy
            was found.
        weight: The sum of the remaining secrets' weights, if that is not their number.
        worst: The most guesses from here on in that strategy.
        secrets: The remaining secrets in dictionary order, if they are few or were asked for.
        review: Each guess so far beside the best, if the game is reviewed.
    """

    guess: str
    remaining: int
    optimal: bool
    solved: bool
    may_be_secret: bool
    ruled_out: str | None
    total: int | None
    worst: int | None
    secrets: tuple[str, ...] | None
    weight: int | None = None
    review: tuple[ReviewedGuess, ...] | None = None


@dataclass(frozen=True)
class Exported(Answer):
    """A saved strategy, in the forms that were asked for.

    Attributes:
        total: The sum of the guesses over all secrets, the last, correct guess included, each
            by its weight if it has one.
        worst: The most guesses that a secret takes.
        secrets: The number of secrets.
        weight: The sum of their weights, if that is not their number.
        first_guess: The guess that every game starts with.
        optimal: Whether it is proved best for its options or, for one that was read, whether
            its file says so.
        proved: Always false: the check confirms its total, but not that this is the least.
        knuth: Knuth's notation.
        dot: The graph.
        lines: For each secret in dictionary order, the guesses that find it; the last is the
            secret.
    """

    total: int
    worst: int
    secrets: int
    first_guess: str
    optimal: bool
    proved: bool
    weight: int | None = None
    knuth: str | None = None
    dot: str | None = None
    lines: tuple[tuple[str, ...], ...] | None = None


@dataclass(frozen=True)
class Classes(Answer):
    """The classes of guesses that a permutation of the pegs and colours maps to one another.

    Attributes:
        classes: How many there are.
        representatives: The lowest guess of each.
    """

    classes: int
    representatives: tuple[str, ...]


@dataclass(frozen=True)
class Scored(Answer):
    """The answer to a guess: pegs, or else a pattern.

    Attributes:
        black: Pegs of the right colour in the right place.
        white: Further pegs of the right colour.
        pattern: For each letter, G for the right place, Y for another place and B for neither.
    """

    black: int | None = None
    white: int | None = None
    pattern: str | None = None


@dataclass(frozen=True)
class Verification(Answer):
    """What a sound file establishes.

    Attributes:
        valid: Always true, as a file that is damaged or wrong gives an error.
        claim: The claim, for a person.
        statement: The claim, for a program.
        trusted: What the claim still rests on that was not checked.
        complete: Whether nothing in the claim rests on a solver's search.
        rules: For a shogi variant that is not built in: the rules for which the claim holds.
    """

    valid: bool
    claim: str
    statement: dict[str, Any]
    trusted: tuple[str, ...]
    complete: bool
    rules: str | None = None


@dataclass(frozen=True)
class Findings(Answer):
    """What came of checking some claims.

    Attributes:
        findings: One for each claim, in the papers' order.
    """

    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class WinningMove:
    """A first move that wins a sum.

    Attributes:
        player: Who makes it. In a position that is subtracted, it is the other player's kind of
            move.
        term: Which of the sum's positions it is in, counting from 1.
        move: As in `b2-d2`.
        position: That position after it.
    """

    player: Literal["left", "right"]
    term: int
    move: str
    position: str


@dataclass(frozen=True)
class Moves:
    """Every legal move. Winning moves come first, and no move comes before a better one.

    Attributes:
        left: Left's.
        right: Right's.
    """

    left: tuple[Choice, ...]
    right: tuple[Choice, ...]


@dataclass(frozen=True)
class Start:
    """How one player's start turns out.

    Attributes:
        wins: That player wins.
        move: A move that wins. A misère game can be won with none.
        position: The position after that move.
    """

    wins: bool
    move: str | None
    position: str | None


@dataclass(frozen=True)
class FirstMove:
    """A move and the position after it.

    Attributes:
        move: As in `b2-d2`.
        position: The position after it.
    """

    move: str
    position: str


@dataclass(frozen=True)
class Coverage:
    """The heaps of a game whose nim-values were computed.

    Attributes:
        heaps: The number of heaps, from heap 0. With a period, they are just those that prove
            it.
        largest: The largest nim-value of any computed heap.
        largest_at: The first heap that has the largest value.
        rare: The heaps with rare values, if the game is octal and can split a heap.
    """

    heaps: int
    largest: int
    largest_at: int
    rare: RareHeaps | None


@dataclass(frozen=True)
class HeapMove:
    """A move in one heap of a sum.

    Attributes:
        heap: The heap's size.
        take: The tokens that are taken.
        leaves: The heaps that are left of it, smallest first.
    """

    heap: int
    take: int
    leaves: tuple[int, ...]


@dataclass(frozen=True)
class Genus:
    """How a game behaves in misère sums with nim-heaps.

    Attributes:
        terms: The misère nim-values of G, of G + *2, of G + *2 + *2 and so on, eight in all.
        text: Conway's symbol, as in `4^146`: the normal nim-value, then the terms up to the two
            that alternate for ever.
    """

    terms: tuple[int, ...]
    text: str


@dataclass(frozen=True)
class ValueRow:
    """One position of a table.

    Attributes:
        name: What the table calls it, such as `2x3` or `path(5)`.
        position: The position in plain form. In a game of your own, it is the name.
        value: Its canonical value.
        outcome: Who wins.
        temperature: How urgent it is to move; below 0 for a number.
    """

    name: str
    position: str
    value: str
    outcome: Literal["L", "R", "N", "P"]
    temperature: str


@dataclass(frozen=True)
class Difference:
    """A move that a position of Turning Tiles has and its image lacks, or the reverse.

    Attributes:
        after: The fewest moves that lead to it. The players need not alternate.
        player: `left` or `right`.
        move: As in `b2-d2`.
        only_in: The ruleset that has it.
    """

    after: tuple[Play, ...]
    player: str
    move: str
    only_in: str


@dataclass(frozen=True)
class Count:
    """The values of the boards up to one size.

    Attributes:
        tiles: The largest size: in Turning Tiles, the tiles with the token's.
        values: The number of different values up to that size.
        by_day_3: How many of the 1474 values born by day 3 occur up to that size.
    """

    tiles: int
    values: int
    by_day_3: int


@dataclass(frozen=True)
class Hot:
    """A hot value, with a smallest position that has it.

    Attributes:
        value: The value.
        position: The board.
        tiles: The board's size: in Turning Tiles, the tiles with the token's.
        temperature: The value's temperature, which is above 0.
    """

    value: str
    position: str
    tiles: int
    temperature: str


@dataclass(frozen=True)
class Sighting:
    """A smallest board with some value in one share of a census.

    Attributes:
        value: The value.
        position: The board.
        tiles: The board's size: in Turning Tiles, the tiles with the token's.
        order: The board's place in the search among those of its size.
    """

    value: str
    position: str
    tiles: int
    order: tuple[int, ...]


@dataclass(frozen=True)
class Metadata:
    """A problem's position, and why its answer is right.

    Attributes:
        position: The board.
        to_move: `left` or `right`.
        kind: The components' values.
        difficulty: The components' sizes.
        legal_moves: How many moves there are to choose from.
        value: The board's value, unless its text is over 200 characters.
        components: The independent parts of the board; none if it is connected.
        explanation: The answer in words.
        ruleset: The ruleset, unless it is Turning Tiles.
        resists: The effort at which the splitting search answers it wrongly, if it was selected
            for that.
    """

    format: str
    position: str
    to_move: Literal["left", "right"]
    kind: Literal["numbers", "switches", "infinitesimals", "nimbers", "mixed"]
    difficulty: Literal["easy", "medium", "hard", "large", "built", "connected"]
    legal_moves: int
    value: str | None
    components: tuple[Component, ...]
    explanation: str
    ruleset: str | None = None
    resists: int | None = None


@dataclass(frozen=True)
class Group:
    """The score on the problems of one kind, one difficulty, or both.

    Attributes:
        kind: `None` for all kinds.
        difficulty: `None` for all difficulties.
        problems: The problems. Each gets one grade in each epoch.
        share: The share that is right of all problems, in all epochs. An unreadable or missing
            reply is not right.
        share_interval: Wilson's 95% confidence interval for `share`. Further epochs do not
            narrow it, as a problem's replies are not independent.
        right: See [`Grade::Right`].
        losing: See [`Grade::Losing`].
        illegal: See [`Grade::Illegal`].
        unreadable: See [`Grade::Unreadable`].
        missing: See [`Grade::Missing`].
        accuracy: The share that is right of the replies in which a move could be read; `None`
            if there are none.
        interval: Wilson's 95% confidence interval for `accuracy`.
    """

    kind: Literal["numbers", "switches", "infinitesimals", "nimbers", "mixed"] | None
    difficulty: Literal["easy", "medium", "hard", "large", "built", "connected"] | None
    problems: int
    share: float
    share_interval: tuple[float, ...]
    right: int
    losing: int
    illegal: int
    unreadable: int
    missing: int
    accuracy: float | None
    interval: tuple[float, ...] | None


@dataclass(frozen=True)
class Graded:
    """One problem's reply, as it was read.

    Attributes:
        id: The problem.
        move: The move, if one could be read.
        grade: What it is worth.
        epoch: The epoch that it belongs to, from 1.
    """

    id: str
    move: str | None
    grade: Literal["right", "losing", "illegal", "unreadable", "missing"]
    epoch: int


@dataclass(frozen=True)
class GameOutcome:
    """The result of best play for the player to move.

    Attributes:
        result: Who wins.
        plies: The moves of both players until the end; none for a draw, or if only the rule on
            perpetual check decides.
    """

    result: Literal["win", "loss", "draw"]
    plies: int | None


@dataclass(frozen=True)
class RankedMove:
    """A legal move.

    Attributes:
        move: The move in USI notation.
        result: Who wins.
        plies: The moves of both players until the end; none for a draw, or if only the rule on
            perpetual check decides.
    """

    move: str
    result: Literal["win", "loss", "draw"]
    plies: int | None


@dataclass(frozen=True)
class ReviewedMove:
    """A move of a [`Review`].

    Attributes:
        number: Its place in the record, from 1.
        player: Who made it: `sente` or `gote`.
        sfen: The position in which it was made, as plain SFEN.
        move: The move in USI notation, or `resign`.
        result: Who wins.
        plies: The moves of both players until the end; none for a draw, or if only the rule on
            perpetual check decides.
        better: The best move, if the one that was made is a mistake: it gave up a win or a
            draw, or was the last chance to make progress in a game that was lost by perpetual
            check.
    """

    number: int
    player: str
    sfen: str
    move: str
    result: Literal["win", "loss", "draw"]
    plies: int | None
    better: RankedMove | None


@dataclass(frozen=True)
class LongestWins:
    """The positions whose win takes the most plies.

    Attributes:
        count: The number of such positions.
        examples: Up to five such positions, as SFEN.
        plies: How many plies that is, if any position is won.
    """

    count: int
    examples: tuple[str, ...]
    plies: int | None


@dataclass(frozen=True)
class Examples:
    """The positions of some kind in a table.

    Attributes:
        count: The number of such positions.
        examples: Up to five such positions, as SFEN.
    """

    count: int
    examples: tuple[str, ...]


@dataclass(frozen=True)
class Reachable:
    """The positions that play reaches from the start. One turned round for the other player is the
    same position. Play ends where a king can be captured or a try has succeeded, and those
    positions count.

    Attributes:
        mirror_images_merged: A position and its mirror image are one, if all pieces move
            symmetrically.
        mirror_images_apart: Mirror images count separately. So these are the positions reached
            from the start or its mirror image.
    """

    mirror_images_merged: Counts
    mirror_images_apart: Counts


@dataclass(frozen=True)
class Counts:
    """Positions by their outcome for the player to move.

    Attributes:
        positions: The wins, losses and draws together.
        wins: The positions that the player to move wins.
        losses: The positions that the player to move loses.
        draws: The drawn positions.
    """

    positions: int
    wins: int
    losses: int
    draws: int


@dataclass(frozen=True)
class Winners:
    """Codes by who wins.

    Attributes:
        sente: The codes that the first player, Sente, wins.
        gote: The codes that the second player, Gote, wins.
        draws: The codes that are drawn.
    """

    sente: int
    gote: int
    draws: int


@dataclass(frozen=True)
class MapRow:
    """One width of a [`Map`].

    Attributes:
        width: The width.
        thesis_player: The most colours with which Quan's thesis quotes a win for the player.
        thesis_adversary: The fewest colours with which it has the adversary win.
        cells: One for each number of colours, from 1.
    """

    width: int
    thesis_player: int
    thesis_adversary: int
    cells: tuple[MapCell, ...]


@dataclass(frozen=True)
class Turn:
    """One placement of a [`Cycle`].

    Attributes:
        pair: The pair, as the input spells it.
        placement: `4c` is upright in column `c` and `4c + 2` is flat on `c` and `c + 1`,
            counting from 0, with the pair's first colour below or on the left. Adding 1 turns
            the pair round.
        field: The settled field after it.
        steps: The rounds of the chain that it sets off.
    """

    pair: str
    placement: int
    field: str
    steps: tuple[Round, ...]


@dataclass(frozen=True)
class Round:
    """One round of a chain.

    Attributes:
        round: Its place in its chain, from 1.
        field: The field before it. What vanishes is in lower case, or `+` if it is nuisance. A
            chain on a huge field shows only its first rounds.
        cleared: The coloured puyos that vanish.
        score: The points for this round.
    """

    round: int
    field: str | None
    cleared: int
    score: int


@dataclass(frozen=True)
class PuzzleSolution:
    """A way to place a puzzle's pairs, up to the one that meets the goal.

    Attributes:
        moves: The place of each pair, as in `4S 3N 21`.
        url: The puzzle with these moves, for an online simulator.
        turns: What each pair does.
    """

    moves: str
    url: str
    turns: tuple[PuzzleTurn, ...]


@dataclass(frozen=True)
class AdversaryFailure:
    """A position in which an adversary has failed.

    Attributes:
        out_of_colors: It has no pair to deal. Otherwise, a group is about to vanish.
        field: The field.
        queue: The known pairs, or `-`.
    """

    out_of_colors: bool
    field: str
    queue: str


@dataclass(frozen=True)
class Symmetric:
    """One play of [`SymmetricStacks`].

    Attributes:
        field: Its field.
        singles: The puyos of the right column that have no vertical neighbour of their colour.
        bound: The colours less 8, times the places in the stack where two different pairs'
            colours meet.
    """

    field: str
    singles: int
    bound: int


@dataclass(frozen=True)
class Branch:
    """A guess in a [`Strategy`], with all that follows it.

    Attributes:
        answer: The answer that leads here; empty for the first guess.
        guess: The guess.
        secrets: How many secrets are possible before it.
        may_be_secret: Whether the guess is one of those.
        next: What follows each answer, in their order.
    """

    answer: str
    guess: str
    secrets: int
    may_be_secret: bool
    next: tuple[Branch, ...]


@dataclass(frozen=True)
class Opener:
    """A first guess, with the least total of any strategy that starts with it.

    Attributes:
        guess: The guess.
        total: The least total after it, which is proved.
    """

    guess: str
    total: int


@dataclass(frozen=True)
class ReviewedGuess:
    """One guess of a game, beside the best. Its figures are the objective from that guess on, over
    all secrets that were left and with the best play after it, so luck has no part in them.

    Attributes:
        guess: The guess that was made.
        answer: The answer that it got.
        remaining: How many secrets were left before it.
        weight: What a total is divided by for its average: those secrets, or the sum of their
            weights.
        played: The least objective after this guess, if that was proved.
        best: The least objective after any guess, if that was proved.
        best_guess: The best guess that was found; this one, unless another is better.
        cost: How far `played` is above `best`, if both were proved.
        cost_at_least: The cost is proved to be no less than this.
        fault: Why the guess has no cost, if that is not for want of time.
    """

    guess: str
    answer: str
    remaining: int
    weight: int
    played: int | None
    best: int | None
    best_guess: str | None
    cost: int | None
    cost_at_least: int
    fault: str | None


@dataclass(frozen=True)
class Finding:
    """What came of checking a claim.

    Attributes:
        id: The claim's name.
        paper: The authors and title; of both papers, for a claim that two make.
        place: Where the paper makes the claim.
        claim: The claim, in our words.
        reading: What was assumed where the text leaves room, or a figure is missing.
        found: What computation gives.
        verdict: How the two compare.
        proved: Whether computation settles the whole claim as read. Otherwise it was tested up
            to a bound.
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


@dataclass(frozen=True)
class Choice:
    """One move and what it leads to.

    Attributes:
        move: Column letters count from the left and row numbers from the top, as in `b2-d2`.
        position: The position after it.
        value: That position's value.
        winning: The player who makes it wins.
        best: No other move leads to a value that is better for that player.
    """

    move: str
    position: str
    value: str
    winning: bool
    best: bool


@dataclass(frozen=True)
class RareHeaps:
    """The heaps whose values lie in a game's sparse space.

    Attributes:
        mask: A value is rare if it has an even number of these bits.
        swapped: For heaps with this remainder by 2, an odd number of those bits is rare
            instead.
        count: How many heaps from 1 on are rare.
        last: The largest rare heap.
        values: The values of the rare heaps, each once.
    """

    mask: int
    swapped: int | None
    count: int
    last: int | None
    values: tuple[int, ...]


@dataclass(frozen=True)
class Play:
    """A move and who makes it.

    Attributes:
        player: `left` or `right`.
        move: As in `b2-d2`.
    """

    player: str
    move: str


@dataclass(frozen=True)
class Component:
    """A part of a problem's board.

    Attributes:
        token: The square of its first token, or else its first square.
        position: It alone.
        kind: The kind of its value.
        value: Its value.
    """

    token: str
    position: str
    kind: Literal["numbers", "switches", "infinitesimals", "nimbers", "mixed"]
    value: str


@dataclass(frozen=True)
class MapCell:
    """One game of a [`Map`].

    Attributes:
        colors: The number of colours.
        winner: `None` if the game is open.
        proof: The name of a proof that settles it, which may be for a harder game.
        in_thesis: Whether the thesis's bounds settle it.
    """

    colors: int
    winner: Literal["player", "adversary"] | None
    proof: str | None
    in_thesis: bool


@dataclass(frozen=True)
class PuzzleTurn:
    """One pair of a solution.

    Attributes:
        pair: Its two colours.
        place: The column of the first, from 1. Then `N` if the second is above it, `S` if
            below, or else its column.
        landed: The field once it has landed. What vanishes first is in lower case, or `+` if it
            is nuisance.
        chain: The length of the chain that it sets off.
        settled: The field after that chain.
    """

    pair: str
    place: str
    landed: str
    chain: int
    settled: str


def cgt_eval(
    expression: str,
    *,
    draw: Literal["board", "thermograph", "tree"] | None = None,
    depth: int | None = None,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Evaluation:
    """Calculate with game values.

    Args:
        expression: Statements separated by `;`.
        draw: What its picture shows; by default the thermograph.
        depth: The moves down to which a tree is drawn; by default as many as fit a page.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Evaluation, "cgt/eval", locals())


def cgt_analyze(
    ruleset: str,
    position: str,
    *,
    abridge: int | None = None,
    draw: Literal["board", "thermograph", "tree"] | None = None,
    depth: int | None = None,
    proof: StrPath | None = None,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Analysis:
    """Find a position's value, outcome and best moves.

    Args:
        ruleset: The name of a built-in ruleset.
        position: For a board, its rows from the top, separated by `|`.
        abridge: A value with more characters than this is cut short, and ends in `...`.
        draw: What its picture shows; by default the board.
        depth: The moves down to which a tree is drawn; by default as many as fit a page.
        proof: Write a proof of the value, and of the value after each move, here, for `verify`.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Analysis, "cgt/analyze", locals())


def cgt_outcome(
    ruleset: str,
    position: str,
    *,
    first: Literal["left", "right"] | None = None,
    misere: bool = False,
    proof: StrPath | None = None,
    checkpoint: StrPath | None = None,
    checkpoint_every: Time = 600.0,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Decision:
    """Find who wins a position, by a search that needs no value.

    Args:
        ruleset: The name of a built-in ruleset.
        position: For a board, its rows from the top, separated by `|`.
        first: Search only this player's start.
        misere: A player who cannot move wins.
        proof: Write a proof here, for `verify`.
        checkpoint: Keep the progress in this file; the same request then continues from it.
        checkpoint_every: The time between saves.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Decision, "cgt/outcome", locals())


def cgt_first_moves(
    ruleset: str,
    position: str,
    *,
    first: Literal["left", "right"] = "left",
    misere: bool = False,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> FirstMoves:
    """List the moves that a search must try, so that they can be shared out.  A player who has a
    move wins just if one of these leaves the opponent a losing start.

    Args:
        ruleset: The name of a built-in ruleset.
        position: For a board, its rows from the top, separated by `|`.
        first: The player who moves.
        misere: A player who cannot move wins.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(FirstMoves, "cgt/first-moves", locals())


def cgt_heaps(
    code: str,
    *,
    to: int | None = None,
    position: str | None = None,
    misere: bool = False,
    proof: StrPath | None = None,
    csv: StrPath | None = None,
    b_file: StrPath | None = None,
    checkpoint: StrPath | None = None,
    checkpoint_every: Time = 600.0,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Heaps:
    """Find the nim-values of a heap game until their period is proved, or play a sum of its heaps.

    Args:
        code: A take-and-break code such as `0.77`, a name such as `grundy`, or
            `subtraction:2,3,7`.
        to: List the values up to this heap, and go no further for a period.
        position: Find who wins this sum of heaps, such as `4,5,9`, and how.
        misere: A player who cannot move wins. This needs `position` or `to`.
        proof: Write a proof of the period here, for `verify`. The work then goes on until there
            is one.
        csv: Write the values here as CSV: up to `to`, or else to the end of the first period.
        b_file: Write the same values here as a b-file for the OEIS.
        checkpoint: Keep the progress in this file; the same request then continues from it.
        checkpoint_every: The time between saves.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Heaps, "cgt/heaps", locals())


def cgt_table(
    ruleset: str,
    *,
    positions: Sequence[str] = (),
    list: StrPath | None = None,
    family: str | None = None,
    n: Sequence[int] = (),
    m: Sequence[int] = (),
    csv: StrPath | None = None,
    latex: StrPath | None = None,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> ValueTable:
    """Tabulate the values, outcomes and temperatures of a family of positions.

    Args:
        ruleset: The name of a built-in ruleset.
        positions: The positions.
        list: Or a file with one on each line.
        family: Or a family: `board`, `checkerboard`, `path`, `cycle`, `star`, `wheel`,
            `complete` or `bipartite`; or a pattern, in which `{n}` is that number and
            `(text)^n` so many copies.
        n: The family's members. On a board, `n` counts the columns.
        m: A second number, which varies more slowly. On a board, it counts the rows.
        csv: Write the table here as CSV.
        latex: Write the table here as LaTeX.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(ValueTable, "cgt/table", locals())


def cgt_construct(
    value: str,
    *,
    ruleset: str = "tiles",
    check: bool = False,
    proof: StrPath | None = None,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Built:
    """Build a board that has a given value.

    Args:
        value: A value, or an expression of the calculator.
        ruleset: `tiles`, `lattice`, `lattice-original`, `door` or `konane`.
        check: Evaluate the board as any other position, and compare.
        proof: Write a proof that the board has that value here, for `verify`.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Built, "cgt/construct", locals())


def cgt_reduce(
    position: str,
    to: str,
    *,
    compare: bool = False,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Reduction:
    """Turn a position of Turning Tiles into one of Go on Lattice or Beyond the Door.

    Args:
        position: A position of Turning Tiles without green.
        to: `lattice`, `lattice-original` or `door`.
        compare: Say whether the game trees are the same, or where they first differ.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Reduction, "cgt/reduce", locals())


def cgt_census(
    *,
    max_tiles: int | None = None,
    shape: str | None = None,
    green: bool = False,
    counts_only: bool = False,
    ruleset: str = "tiles",
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Census:
    """List the values of a ruleset's small positions, each with a smallest one.

    Args:
        max_tiles: Take all positions up to this size: in Turning Tiles, the tiles with the
            token's.
        shape: Or take all boards of one shape: `#` for a tile, `.` for none, and `o` to fix the
            token.
        green: Allow green tiles.
        counts_only: Leave the witnesses out, which may be millions.
        ruleset: The name of a built-in ruleset.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Census, "cgt/census", locals())


def cgt_census_share(
    max_tiles: int,
    share: int,
    shares: int,
    *,
    green: bool = False,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> CensusShare:
    """Search one of several shares of a census, for a cluster.

    Args:
        max_tiles: The most tiles, with the token's.
        share: Which share, counting from 0.
        shares: How many shares there are.
        green: Allow green tiles.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(CensusShare, "cgt/census-share", locals())


def cgt_find(
    value: str,
    *,
    green: bool = False,
    max_tiles: int | None = None,
    ruleset: str = "tiles",
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Witness:
    """Find a smallest position with a given value.

    Args:
        value: A value, or an expression of the calculator.
        green: Allow green tiles.
        max_tiles: Give up beyond this size; by default 13 tiles, 12 with green, or what takes
            another ruleset some seconds.
        ruleset: The name of a built-in ruleset.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Witness, "cgt/find", locals())


def cgt_problems(
    *,
    count: int = 10,
    seed: int = 0,
    kinds: Sequence[Literal["numbers", "switches", "infinitesimals", "nimbers", "mixed"]] = (
        "numbers",
        "switches",
        "infinitesimals",
        "nimbers",
        "mixed",
    ),
    difficulties: Sequence[Literal["easy", "medium", "hard", "large", "built", "connected"]] = (
        "medium",
    ),
    size: int | None = None,
    winning: int = 1,
    output: StrPath | None = None,
    ruleset: str = "tiles",
    effort: int = 1000000,
    values: Sequence[str] = (),
    proofs: StrPath | None = None,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> ProblemSet:
    """Generate next-move problems with known answers.

    Args:
        count: How many problems.
        seed: The same seed gives the same set, and a longer set starts with a shorter one.
        kinds: Problems take these in turn.
        difficulties: Each round of the kinds takes the next of these.
        size: Components on a board, from 2 to 10; by default 3, 4 or 6, by difficulty.
        winning: Winning moves in each problem.
        output: Write the problems here instead of giving them. At a limit, those so far go
            beside it.
        ruleset: `tiles`, or for large and connected problems also `domineering`, `cram` or
            `clobber`.
        effort: With this effort, the baseline `split` solves no large, built or connected
            problem.
        values: The parts of a built problem have some of these values. With none, they have its
            kind.
        proofs: Write a proof that each problem's first target wins into this folder, as its id
            and `.proof`.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(ProblemSet, "cgt/problems", locals())


def cgt_problem(
    *,
    seed: int = 0,
    kind: Literal["numbers", "switches", "infinitesimals", "nimbers", "mixed"] | None = None,
    difficulty: Literal["easy", "medium", "hard", "large", "built", "connected"] | None = None,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Problem:
    """Generate the first problem of a set.

    Args:
        seed: Decides all random choices.
        kind: By default, numbers.
        difficulty: By default, medium.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Problem, "cgt/problem", locals())


def cgt_grade(
    problems: StrPath,
    *,
    answers: StrPath | None = None,
    replies: Sequence[str] | None = None,
    baseline: Literal["random", "greedy", "search", "mcts", "split"] | None = None,
    effort: int | None = None,
    seed: int = 0,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Report:
    """Score answers to a set of problems, or a baseline player.

    Args:
        problems: A file of problems.
        answers: A file of answers.
        replies: Or the replies themselves, in the order of the problems; an empty one is
            missing.
        baseline: Or a built-in player.
        effort: The plies of `search`, by default 6; the playouts of `mcts`, by default 1000; or
            the moves that `split` looks at, by default 1,000,000.
        seed: Decides the baseline's random choices.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Report, "cgt/grade", locals())


def shogi_solve(
    *,
    variant: StrPath | None = None,
    rules: str | None = None,
    output: StrPath | None = None,
    checkpoint: StrPath | None = None,
    checkpoint_every: Time = 600.0,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> SolveAnswer:
    """Solve every position of a shogi variant.

    Args:
        variant: A built-in variant, or a variant file.
        rules: Or the text of a variant file.
        output: Write the table here.
        checkpoint: Keep the progress in this file; the same request then continues from it.
        checkpoint_every: The time between saves.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(SolveAnswer, "shogi/solve", locals())


def shogi_search(
    sfen: str,
    *,
    variant: StrPath | None = None,
    rules: str | None = None,
    checks_only: bool = False,
    proof: StrPath | None = None,
    checkpoint: StrPath | None = None,
    checkpoint_every: Time = 600.0,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> SearchAnswer:
    """Prove a win or a loss from one position, without a table.  If neither side can force a win,
    or the job ends first, the error says which.

    Args:
        variant: A built-in variant, or a variant file.
        rules: Or the text of a variant file.
        sfen: An SFEN or `startpos`, which may go on with `moves ...`.
        checks_only: Solve a mating problem: the winner gives check with every move, and need
            not have a king.
        proof: Write a proof here, for `verify`.
        checkpoint: Keep the progress in this file; the same request then continues from it.
        checkpoint_every: The time between saves.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(SearchAnswer, "shogi/search", locals())


def shogi_first_moves(
    sfen: str,
    *,
    variant: StrPath | None = None,
    rules: str | None = None,
    checks_only: bool = False,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> LegalMoves:
    """List the moves that a search must try, so that they can be shared out.

    Args:
        variant: A built-in variant, or a variant file.
        rules: Or the text of a variant file.
        sfen: An SFEN or `startpos`, which may go on with `moves ...`.
        checks_only: It is a mating problem: the winner gives check with every move, and need
            not have a king.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(LegalMoves, "shogi/first-moves", locals())


def shogi_probe(
    sfen: str,
    *,
    table: StrPath | None = None,
    line: bool = False,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> ProbeAnswer:
    """Look up a position's result, distance and ranked moves.

    Args:
        table: The table. A server has a default.
        sfen: An SFEN or `startpos`, which may go on with `moves ...`.
        line: Give the best line too; it reads more of the table.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(ProbeAnswer, "shogi/probe", locals())


def shogi_review(
    *,
    table: StrPath | None = None,
    record: str | None = None,
    file: StrPath | None = None,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Review:
    """Show the result of each move of a game, and where it was thrown away.

    Args:
        table: The table. A server has a default.
        record: The game as text: KIF, CSA, or moves in USI notation.
        file: Or a file that holds it.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Review, "shogi/review", locals())


def shogi_size(
    *,
    variant: StrPath | None = None,
    rules: str | None = None,
    exact: bool = False,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> SizeAnswer:
    """Tell the positions, memory, disk and time that solving a variant takes.

    Args:
        variant: A built-in variant, or a variant file.
        rules: Or the text of a variant file.
        exact: Count the positions even where that takes long.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(SizeAnswer, "shogi/size", locals())


def shogi_stats(
    *,
    table: StrPath | None = None,
    reachable: bool = False,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> StatsAnswer:
    """Show a table's distances, longest wins and mutual zugzwangs.

    Args:
        table: The table. A server has a default.
        reachable: Also count the positions that play reaches from the start.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(StatsAnswer, "shogi/stats", locals())


def shogi_codes(
    table: StrPath, *, picture: Literal["svg", "tikz"] | None = None, with_file: bool = False
) -> Codes:
    """Count a table's results over Tachihara's codes, which tell identical pieces apart.

    Args:
        table: The table.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Codes, "shogi/codes", locals())


def shogi_perft(
    depth: int,
    *,
    variant: StrPath | None = None,
    rules: str | None = None,
    sfen: str = "startpos",
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Nodes:
    """Count the move sequences of a given length.

    Args:
        variant: A built-in variant, or a variant file.
        rules: Or the text of a variant file.
        depth: The length in plies.
        sfen: Where to start.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Nodes, "shogi/perft", locals())


def puyo_solve(
    width: int,
    colors: int,
    *,
    lookahead: int = 0,
    no_doubles: bool = False,
    only: Literal["player", "adversary"] | None = None,
    any_height: bool = False,
    height: int | None = None,
    clutter: int | None = None,
    palettes: str | None = None,
    sinks: bool = False,
    limits: str | None = None,
    thresholds: str | None = None,
    window: int | None = None,
    output: StrPath | None = None,
    proof: StrPath | None = None,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Winner:
    """Prove who wins single-player Puyo Puyo. An open game runs until the time or memory limit.

    Args:
        width: The number of columns.
        colors: The number of colours.
        lookahead: The pairs that the player sees beyond the falling one.
        no_doubles: Never deal a pair of one colour.
        only: Seek only this side's win.
        any_height: Accept a win for the player without proof that its height is the least. That
            brings wider boards within reach.
        height: The player's height cap.
        clutter: The player keeps to boards on which twice the puyos, less the pairs of
            neighbours of one colour, come to no more than this.
        palettes: The player keeps each column to its own colours, as in `A,B,CD`.
        sinks: Leave out of the positions each column whose palette is one colour that its
            neighbours lack.
        limits: The adversary's run limits, a digit for each column.
        thresholds: The adversary's thresholds, a digit for each seam.
        window: The cells of a wall that the adversary remembers.
        output: Write the winner's strategy here.
        proof: Write that here with a proof of the least height, for `verify`.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Winner, "puyo/solve", locals())


def puyo_map(
    *,
    widths: int | None = None,
    colors: int | None = None,
    lookahead: int = 0,
    think: Time = 60.0,
    folder: StrPath | None = None,
    proofs: Sequence[str] = (),
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> PuyoTable:
    """Fill a table of who wins, by widths and colours.

    Args:
        widths: The greatest width; by default 7.
        colors: The most colours; by default as many as the thesis needs at the greatest width.
        lookahead: The pairs that the player sees beyond the falling one.
        think: The time to search for. A time limit ends the search too, and is no error.
        folder: Proofs are kept here, and those that are here already are used without being
            verified.
        proofs: The texts of more proofs, which were found elsewhere. They are not verified
            either.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(PuyoTable, "puyo/map", locals())


def puyo_map_row(
    width: int,
    fewest_colors: int,
    most_colors: int,
    think: Time,
    *,
    lookahead: int = 0,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> MapRowAnswer:
    """Search some open games of one width of a map, for a cluster.

    Args:
        width: The number of columns.
        fewest_colors: The first number of colours that is open.
        most_colors: The last one.
        think: The time to search for.
        lookahead: The pairs that the player sees beyond the falling one.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(MapRowAnswer, "puyo/map-row", locals())


def puyo_cycle(
    pairs: str,
    *,
    width: int = 2,
    exact_height: int | None = None,
    beam: int | None = None,
    output: StrPath | None = None,
    proof: StrPath | None = None,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> CycleAnswer:
    """Find a way to place pairs that are dealt round and round.

    Args:
        pairs: The pairs of one period, as in `AB,CD`.
        width: The number of columns.
        exact_height: Search exactly up to this height. By default, until a height has two
            million positions.
        beam: Beyond it, keep at most this many boards after each pair: 8,192 by default, 0 for
            no search.
        output: Write the loop here.
        proof: Write that here with a proof of the least height, for `verify`.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(CycleAnswer, "puyo/cycle", locals())


def puyo_chain(
    field: str,
    *,
    real: bool = False,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Chain:
    """Let a field settle, round by round.

    Args:
        field: Rows from the top, with A to Z for colours and `.` for empty; or a simulator's
            URL.
        real: Use the real game's field: 6 by 13 with the top row hidden, and `#` for nuisance.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Chain, "puyo/chain", locals())


def puyo_puzzle(
    field: str,
    *,
    pairs: str | None = None,
    goal: str | None = None,
    list: int = 10,
    output: StrPath | None = None,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> PuzzleAnswer:
    """Find every way to place some pairs on the real game's field so that they meet a goal.  ```
    use hissho::operations::{Operation, PuyoPuzzle};  let mut request = PuyoPuzzle::default();
    request.field = ".R..R.|.R.#R.|.R##R.|.YY##.".to_owned(); request.pairs =
    Some("RY,RY".to_owned()); request.goal = Some("chain:3".to_owned());
    assert_eq!(request.run(&hissho::Job::default())?.solutions[0].moves, "4S 3N"); # Ok::<(),
    hissho::Error>(()) ```

    Args:
        field: Rows of 6 from the top, with `#` for nuisance and `.` for empty; or a puzzle's
            URL.
        pairs: The pairs in order, as in `RG,BY`; by default those of the URL.
        goal: Such as `longest`, `clear`, `clear:R`, `chain:3` or `chain:3+`; by default that of
            the URL.
        list: How many solutions to list. All are counted.
        output: Write the listed solutions here, for `verify`, if there are any.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(PuzzleAnswer, "puyo/puzzle", locals())


def puyo_play(
    *,
    width: int | None = None,
    colors: int | None = None,
    lookahead: int | None = None,
    proof: StrPath | None = None,
    adversary: Literal["threats", "borders", "three-rules"] | None = None,
    moves: Sequence[str] = (),
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> MatchState:
    """Play some moves against a proof or one of the thesis's adversaries, from the start.

    Args:
        width: The number of columns.
        colors: The number of colours; for an adversary, by default as many as the thesis gives
            it.
        lookahead: The pairs that the player sees beyond the falling one; by default none.
        proof: A saved proof. You take the side that loses.
        adversary: Or one of the thesis's adversaries.
        moves: Your moves so far, as they are typed at the prompt.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(MatchState, "puyo/play", locals())


def puyo_thesis_adversary(
    name: Literal["threats", "borders", "three-rules"],
    *,
    width: int | None = None,
    colors: int | None = None,
    lookahead: int | None = None,
    pairs: int = 4,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Trial:
    """Play every placement against every pair that an adversary of the thesis may deal.

    Args:
        name: Which adversary.
        width: The number of columns.
        colors: The number of colours; for an adversary, by default as many as the thesis gives
            it.
        lookahead: The pairs that the player sees beyond the falling one; by default none.
        pairs: The pairs to place.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Trial, "puyo/thesis/adversary", locals())


def puyo_thesis_threats(
    width: int,
    *,
    lookahead: int = 0,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> MostThreats:
    """Property 3.1: the most colours that can threaten a row of four at once.

    Args:
        width: The number of columns.
        lookahead: The pairs that the player sees beyond the falling one.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(MostThreats, "puyo/thesis/threats", locals())


def puyo_thesis_chains(
    length: int,
    *,
    fewest_used: bool = False,
    largest_group: int | None = None,
    beam: int | None = None,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> ChainShape:
    """Conjecture 5.1: the most vertical pairs that a chain at width 2 can leave.

    Args:
        length: The length of the chain.
        fewest_used: Find the fewest that it can use up instead.
        largest_group: The most puyos in a group, from 4 to 6; by default 4.
        beam: The most shapes kept for each length; by default 30,000.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(ChainShape, "puyo/thesis/chains", locals())


def puyo_thesis_symmetric(
    colors: int,
    pairs: int,
    *,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> SymmetricStacks:
    """Property 5.2: the single puyos that a stack and its reverse in one column cost.

    Args:
        colors: An even number of colours, dealt as AB, CD, ... round and round.
        pairs: The most pairs in a play.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(SymmetricStacks, "puyo/thesis/symmetric", locals())


def puyo_thesis_mirrored(
    colors: int,
    pairs: int,
    *,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> SparePuyos:
    """Property 5.3: the spare puyos that a stack and its reverse in the other column cost.

    Args:
        colors: An even number of colours, dealt as AB, CD, ... round and round.
        pairs: The most pairs in a play.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(SparePuyos, "puyo/thesis/mirrored", locals())


def puyo_thesis_leaving(
    input: str,
    pairs: int,
    *,
    puyos: str = "",
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> FieldLeft:
    """Figure 5.7: a board of width 2 that a periodic input can leave.

    Args:
        input: The pairs of one period, as in `AB,CD`.
        pairs: The pairs to place.
        puyos: A letter for each puyo that is to be left.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(FieldLeft, "puyo/thesis/leaving", locals())


def mastermind_solve(
    *,
    pegs: int | None = None,
    colors: int | None = None,
    letters: str | None = None,
    no_repeats: bool = False,
    black_only: bool = False,
    words: Sequence[str] | StrPath | None = None,
    guesses: Sequence[str] | StrPath | None = None,
    as_stored: bool = False,
    weighted: bool = False,
    weights: Sequence[int] | None = None,
    consistent: bool = False,
    hard: bool = False,
    max_guesses: int | None = None,
    first: str | None = None,
    objective: Literal["total", "worst"] = "total",
    heuristic: Literal["knuth", "expected-size", "entropy", "most-parts", "first"] | None = None,
    output: StrPath | None = None,
    proof: StrPath | None = None,
    checkpoint: StrPath | None = None,
    checkpoint_every: Time = 600.0,
    tree: bool = False,
    depth: int | None = None,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> FoundStrategy:
    """Find a strategy and prove that none is better, or follow a rule of thumb.

    Args:
        pegs: The length of a code.
        colors: The number of colours: 1 to 9, then letters; with exactly ten, 0 to 9.
        letters: Your own symbol for each colour, as in `RGBYOP`.
        no_repeats: No code uses a colour twice.
        black_only: An answer is the number of black pegs alone.
        words: Wordle's scoring, with these secrets: a list, or a file.
        guesses: More words that may be guessed, but are never the secret.
        as_stored: Take each stored character of a word as a letter: compose no accents or
            Korean jamo.
        weighted: Weigh each secret by its count in the file of `words`; a total is then the
            weighted sum.
        weights: The same for a list of `words`: a weight for each.
        consistent: Allow only guesses that may be the secret.
        hard: Wordle's hard mode: a guess keeps every green in its place, and has each letter at
            least as often as any earlier answer showed it.
        max_guesses: Allow no more guesses than this for any secret.
        first: Fix the first guess.
        objective: What to make least.
        heuristic: Follow a rule of thumb, which is quick and proves nothing.
        output: Write the strategy here; at a limit, the best one so far, which never replaces a
            file.
        proof: Write a proof of the whole answer here, for `verify`: that no strategy is better,
            or that there is none.
        checkpoint: Keep the progress in this file; the same request then continues from it.
        checkpoint_every: The time between saves.
        tree: Give the whole strategy as a tree.
        depth: The guesses of each game that its picture shows; by default as many as fit a
            page.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(FoundStrategy, "mastermind/solve", locals())


def mastermind_openers(
    *,
    pegs: int | None = None,
    colors: int | None = None,
    letters: str | None = None,
    no_repeats: bool = False,
    black_only: bool = False,
    words: Sequence[str] | StrPath | None = None,
    guesses: Sequence[str] | StrPath | None = None,
    as_stored: bool = False,
    weighted: bool = False,
    weights: Sequence[int] | None = None,
    consistent: bool = False,
    hard: bool = False,
    max_guesses: int | None = None,
    first: str | None = None,
    top: int = 10,
    checkpoint: StrPath | None = None,
    checkpoint_every: Time = 600.0,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Ranking:
    """Rank the best first guesses, each with its proved total.

    Args:
        pegs: The length of a code.
        colors: The number of colours: 1 to 9, then letters; with exactly ten, 0 to 9.
        letters: Your own symbol for each colour, as in `RGBYOP`.
        no_repeats: No code uses a colour twice.
        black_only: An answer is the number of black pegs alone.
        words: Wordle's scoring, with these secrets: a list, or a file.
        guesses: More words that may be guessed, but are never the secret.
        as_stored: Take each stored character of a word as a letter: compose no accents or
            Korean jamo.
        weighted: Weigh each secret by its count in the file of `words`; a total is then the
            weighted sum.
        weights: The same for a list of `words`: a weight for each.
        consistent: Allow only guesses that may be the secret.
        hard: Wordle's hard mode: a guess keeps every green in its place, and has each letter at
            least as often as any earlier answer showed it.
        max_guesses: Allow no more guesses than this for any secret.
        first: Fix the first guess.
        top: How many first guesses to list.
        checkpoint: Keep the progress in this file; the same request then continues from it.
        checkpoint_every: The time between saves.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Ranking, "mastermind/openers", locals())


def mastermind_assist(
    *,
    clues: Sequence[str] = (),
    pegs: int | None = None,
    colors: int | None = None,
    letters: str | None = None,
    no_repeats: bool = False,
    black_only: bool = False,
    words: Sequence[str] | StrPath | None = None,
    guesses: Sequence[str] | StrPath | None = None,
    as_stored: bool = False,
    weighted: bool = False,
    weights: Sequence[int] | None = None,
    consistent: bool = False,
    hard: bool = False,
    max_guesses: int | None = None,
    first: str | None = None,
    objective: Literal["total", "worst"] = "total",
    think: Time = 5.0,
    list: bool = False,
    review: bool | None = None,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Assistance:
    """Suggest the next guess in a game that is under way, or review one that is finished.

    Args:
        clues: The game so far: `1122=1,0` for one black peg and no white, or `crane=BYBBG` for
            words.
        pegs: The length of a code.
        colors: The number of colours: 1 to 9, then letters; with exactly ten, 0 to 9.
        letters: Your own symbol for each colour, as in `RGBYOP`.
        no_repeats: No code uses a colour twice.
        black_only: An answer is the number of black pegs alone.
        words: Wordle's scoring, with these secrets: a list, or a file.
        guesses: More words that may be guessed, but are never the secret.
        as_stored: Take each stored character of a word as a letter: compose no accents or
            Korean jamo.
        weighted: Weigh each secret by its count in the file of `words`; a total is then the
            weighted sum.
        weights: The same for a list of `words`: a weight for each.
        consistent: Allow only guesses that may be the secret.
        hard: Wordle's hard mode: a guess keeps every green in its place, and has each letter at
            least as often as any earlier answer showed it.
        max_guesses: Allow no more guesses than this for any secret.
        first: Fix the first guess.
        objective: What to make least.
        think: How long to try for a proof, before giving the best guess so far.
        list: List the secrets that remain, however many they are.
        review: Whether to say what each guess cost against the best; by default, once the
            secret is found.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Assistance, "mastermind/assist", locals())


def mastermind_export(
    *,
    strategy: StrPath | None = None,
    text: str | None = None,
    knuth: bool = False,
    dot: bool = False,
    lines: bool = False,
    depth: int | None = None,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Exported:
    """Check a saved strategy, and show it in other forms.

    Args:
        strategy: A strategy file.
        text: Or its text.
        knuth: Give it in the notation of Knuth's "The Computer as Master Mind".
        dot: Give it as a graph for Graphviz.
        lines: Give the guesses that find each secret.
        depth: Show only this many guesses of each game in a graph or a picture.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Exported, "mastermind/export", locals())


def mastermind_classes(
    *,
    earlier: Sequence[str] = (),
    pegs: int | None = None,
    colors: int | None = None,
    letters: str | None = None,
    no_repeats: bool = False,
    black_only: bool = False,
    words: Sequence[str] | StrPath | None = None,
    guesses: Sequence[str] | StrPath | None = None,
    as_stored: bool = False,
    weighted: bool = False,
    weights: Sequence[int] | None = None,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Classes:
    """List the classes of equivalent guesses after some guesses.

    Args:
        earlier: The guesses so far.
        pegs: The length of a code.
        colors: The number of colours: 1 to 9, then letters; with exactly ten, 0 to 9.
        letters: Your own symbol for each colour, as in `RGBYOP`.
        no_repeats: No code uses a colour twice.
        black_only: An answer is the number of black pegs alone.
        words: Wordle's scoring, with these secrets: a list, or a file.
        guesses: More words that may be guessed, but are never the secret.
        as_stored: Take each stored character of a word as a letter: compose no accents or
            Korean jamo.
        weighted: Weigh each secret by its count in the file of `words`; a total is then the
            weighted sum.
        weights: The same for a list of `words`: a weight for each.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Classes, "mastermind/classes", locals())


def mastermind_score(
    secret: str,
    guess: str,
    *,
    wordle: bool = False,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Scored:
    """Score one guess.

    Args:
        secret: Any symbols may stand for the colours.
        guess: As long as the secret.
        wordle: Answer as Wordle does.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Scored, "mastermind/score", locals())


def verify(
    file: StrPath,
    *,
    sample: int | None = None,
    seed: int = 0,
    plain: bool = False,
    part: int | None = None,
    parts: int | None = None,
    output: StrPath | None = None,
    receipts: Sequence[StrPath] = (),
    checkpoint: StrPath | None = None,
    checkpoint_every: Time = 600.0,
    pegs: int | None = None,
    colors: int | None = None,
    letters: str | None = None,
    no_repeats: bool = False,
    black_only: bool = False,
    words: Sequence[str] | StrPath | None = None,
    guesses: Sequence[str] | StrPath | None = None,
    as_stored: bool = False,
    weighted: bool = False,
    weights: Sequence[int] | None = None,
    consistent: bool = False,
    hard: bool = False,
    max_guesses: int | None = None,
    first: str | None = None,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Verification:
    """Check a table, proof or strategy with rules that no solver shares.

    Args:
        file: A file that Hissho wrote or, with a game, any strategy that has a line for each
            secret.
        sample: Check only this many positions of a table, drawn at random, which never proves
            it right.
        seed: Decides which positions those are.
        plain: Check a table one position at a time, and compare every probe. This is much
            slower.
        part: Check only this part of a table, counted from 1.
        parts: How many parts the table is divided into.
        output: Write the part's receipt here.
        receipts: Check only that the parts with these receipts cover the table.
        checkpoint: Keep the progress in this file; the same request then continues from it.
        checkpoint_every: The time between saves.
        pegs: The length of a code.
        colors: The number of colours: 1 to 9, then letters; with exactly ten, 0 to 9.
        letters: Your own symbol for each colour, as in `RGBYOP`.
        no_repeats: No code uses a colour twice.
        black_only: An answer is the number of black pegs alone.
        words: Wordle's scoring, with these secrets: a list, or a file.
        guesses: More words that may be guessed, but are never the secret.
        as_stored: Take each stored character of a word as a letter: compose no accents or
            Korean jamo.
        weighted: Weigh each secret by its count in the file of `words`; a total is then the
            weighted sum.
        weights: The same for a list of `words`: a weight for each.
        consistent: Allow only guesses that may be the secret.
        hard: Wordle's hard mode: a guess keeps every green in its place, and has each letter at
            least as often as any earlier answer showed it.
        max_guesses: Allow no more guesses than this for any secret.
        first: Fix the first guess.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Verification, "verify", locals())


def reproduce(
    *,
    names: Sequence[str] = (),
    full: bool = False,
    output: StrPath | None = None,
    picture: Literal["svg", "tikz"] | None = None,
    with_file: bool = False,
) -> Findings:
    """Recompute the claims of the five papers.

    Args:
        names: Ids of claims, or papers: `turning-tiles`, `green-tiles`, `tachihara`, `quan` or
            `ogata-kai`. By default, all.
        full: Run the deep versions, which take several minutes.
        output: A folder for a report with figures, and the proofs. At a limit, it has what was
            found so far.
        picture: Give the picture too, if there is one.
        with_file: Give the text of the proof or strategy too, if there is one.
    """
    return call(Findings, "reproduce", locals())
