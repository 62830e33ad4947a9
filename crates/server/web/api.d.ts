// Generated from the library's types by scripts/generate-types.

type Diagram = "board" | "thermograph" | "tree";
type FileName = string;
type Player = "left" | "right";
type Kind = "numbers" | "switches" | "infinitesimals" | "nimbers" | "mixed";
type Difficulty = "easy" | "medium" | "hard" | "large" | "built" | "connected";
type Adversary = "threats" | "borders" | "three-rules";
type Objective = "total" | "worst";
type Heuristic = "knuth" | "expected-size" | "entropy" | "most-parts" | "first";
type OutcomeClass = "L" | "R" | "N" | "P";
type GameResult = "win" | "loss" | "draw";
type SearchResult = "win" | "loss";
type Side = "player" | "adversary";
type Shape = "empty" | "filled" | "tile" | "stone" | "token" | "gap" | "vertex" | "edge" | "door";
type ErrorKind =
  | "input"
  | "io"
  | "invalid"
  | "no-strategy"
  | "memory"
  | "time"
  | "limit"
  | "interrupted"
  | "rules";

interface Api {
  Requests: Requests;
  Replies: Replies;
  About: About;
  Progress: Progress;
  Failure: Failure;
}
interface Requests {
  "cgt/analyze": {
    ruleset?: string;
    position?: string;
    abridge?: number | null;
    draw?: Diagram | null;
    depth?: number | null;
    proof?: FileName | null;
  };
  "cgt/outcome": {
    ruleset?: string;
    position?: string;
    first?: Player | null;
    misere?: boolean;
    proof?: FileName | null;
    checkpoint?: FileName | null;
    checkpoint_every?: number | string;
  };
  "cgt/position": {
    ruleset?: string;
    position?: string;
  };
  "cgt/heaps": {
    code?: string;
    to?: number | null;
    position?: string | null;
    misere?: boolean;
    proof?: FileName | null;
    csv?: FileName | null;
    b_file?: FileName | null;
    checkpoint?: FileName | null;
    checkpoint_every?: number | string;
  };
  "cgt/construct": {
    value?: string;
    ruleset?: string;
    check?: boolean;
    proof?: FileName | null;
  };
  "cgt/problems": {
    seed?: number;
    kind?: Kind | null;
    difficulty?: Difficulty | null;
  };
  "shogi/probe": {
    table?: FileName | null;
    sfen?: string;
    line?: boolean;
  };
  "shogi/search": {
    variant?: FileName | null;
    rules?: string | null;
    sfen?: string;
    checks_only?: boolean;
    proof?: FileName | null;
    checkpoint?: FileName | null;
    checkpoint_every?: number | string;
  };
  "shogi/position": {
    table?: string | null;
    variant?: string | null;
    sfen?: string;
  };
  "shogi/review": {
    table?: FileName | null;
    record?: string | null;
    file?: FileName | null;
  };
  "shogi/stats": {
    table?: FileName | null;
    reachable?: boolean;
  };
  "puyo/map": {
    widths?: number | null;
    colors?: number | null;
    lookahead?: number;
    think?: number | string;
    folder?: FileName | null;
    proofs?: string[];
  };
  "puyo/play": {
    width?: number | null;
    colors?: number | null;
    lookahead?: number | null;
    proof?: FileName | null;
    adversary?: Adversary | null;
    moves?: string[];
  };
  "puyo/cycle": {
    pairs?: string;
    width?: number;
    exact_height?: number | null;
    beam?: number | null;
    output?: FileName | null;
    proof?: FileName | null;
  };
  "puyo/puzzle": {
    field?: string;
    pairs?: string | null;
    goal?: string | null;
    list?: number;
    output?: FileName | null;
  };
  "mastermind/assist": {
    clues?: string[];
    pegs?: number | null;
    colors?: number | null;
    letters?: string | null;
    no_repeats?: boolean;
    black_only?: boolean;
    words?: (string[] | FileName) | null;
    guesses?: (string[] | FileName) | null;
    as_stored?: boolean;
    weighted?: boolean;
    weights?: number[] | null;
    consistent?: boolean;
    hard?: boolean;
    max_guesses?: number | null;
    first?: string | null;
    objective?: Objective;
    think?: number | string;
    list?: boolean;
    review?: boolean | null;
  };
  "mastermind/words": {
    text?: string;
    like?: string | null;
  };
  "mastermind/solve": {
    pegs?: number | null;
    colors?: number | null;
    letters?: string | null;
    no_repeats?: boolean;
    black_only?: boolean;
    words?: (string[] | FileName) | null;
    guesses?: (string[] | FileName) | null;
    as_stored?: boolean;
    weighted?: boolean;
    weights?: number[] | null;
    consistent?: boolean;
    hard?: boolean;
    max_guesses?: number | null;
    first?: string | null;
    objective?: Objective;
    heuristic?: Heuristic | null;
    output?: FileName | null;
    proof?: FileName | null;
    checkpoint?: FileName | null;
    checkpoint_every?: number | string;
    tree?: boolean;
    depth?: number | null;
  };
  "own/probe": {
    moves?: string[];
  };
}
interface Replies {
  "cgt/analyze": Analysis;
  "cgt/outcome": Decision;
  "cgt/position": PlainPosition;
  "cgt/heaps": Heaps;
  "cgt/construct": Built;
  "cgt/problems": Problem;
  "shogi/probe": ProbeAnswer;
  "shogi/search": SearchAnswer;
  "shogi/position": ShogiSituation;
  "shogi/review": Review;
  "shogi/stats": StatsAnswer;
  "puyo/map": PuyoTable;
  "puyo/play": MatchState;
  "puyo/cycle": CycleAnswer;
  "puyo/puzzle": PuzzleAnswer;
  "mastermind/assist": Assistance;
  "mastermind/words": ReadWords;
  "mastermind/solve": FoundStrategy;
  "own/probe": OwnPosition;
}
interface Analysis {
  value: string;
  outcome: OutcomeClass;
  temperature: string;
  position: string;
  moves: Moves;
}
interface Moves {
  left: Choice[];
  right: Choice[];
}
interface Choice {
  move: string;
  position: string;
  value: string;
  winning: boolean;
  best: boolean;
}
interface Decision {
  outcome: OutcomeClass | null;
  left: Start | null;
  right: Start | null;
  position: string;
  misere: boolean;
}
interface Start {
  wins: boolean;
  move: string | null;
  position: string | null;
}
interface PlainPosition {
  position: string;
}
interface Heaps {
  code: string;
  period: number | null;
  preperiod: number | null;
  computed: Coverage;
  values: number[];
  misere: boolean;
  outcome?: OutcomeClass | null;
  value?: number | null;
  winning_moves?: HeapMove[] | null;
  more_moves?: boolean | null;
  genus?: Genus | null;
  genera?: Genus[];
}
interface Coverage {
  heaps: number;
  largest: number;
  largest_at: number;
  rare: RareHeaps | null;
}
interface RareHeaps {
  mask: number;
  swapped: number | null;
  count: number;
  last: number | null;
  values: number[];
}
interface HeapMove {
  heap: number;
  take: number;
  leaves: number[];
}
interface Genus {
  terms: number[];
  text: string;
}
interface Built {
  value: string;
  ruleset: string;
  position: string;
  tiles: number;
  rows: number;
  columns: number;
  checked: boolean;
  notes?: string[];
}
interface Problem {
  id: string;
  input: string;
  target: string[];
  metadata: Metadata;
}
interface Metadata {
  format: string;
  position: string;
  to_move: Player;
  kind: Kind;
  difficulty: Difficulty;
  legal_moves: number;
  value: string | null;
  components: Component[];
  explanation: string;
  ruleset?: string | null;
  resists?: number | null;
}
interface Component {
  token: string;
  position: string;
  kind: Kind;
  value: string;
}
interface ProbeAnswer {
  result: GameResult;
  plies: number | null;
  sfen: string;
  moves: RankedMove[];
  best_line?: string[] | null;
}
interface RankedMove {
  move: string;
  result: GameResult;
  plies: number | null;
}
interface SearchAnswer {
  result: SearchResult;
  move: string | null;
  plies_at_most: number | null;
  variation: string[];
  sfen: string;
}
interface ShogiSituation {
  sfen: string;
  moves: string[];
  check: boolean;
}
interface Review {
  result: GameResult;
  plies: number | null;
  sfen: string;
  moves: ReviewedMove[];
  thrown_away: number | null;
  perpetual_checker: string | null;
}
interface ReviewedMove {
  number: number;
  player: string;
  sfen: string;
  move: string;
  result: GameResult;
  plies: number | null;
  better: RankedMove | null;
}
interface StatsAnswer {
  positions: number;
  wins: number;
  losses: number;
  draws: number;
  longest: number;
  histogram: number[];
  longest_wins: LongestWins;
  full_zugzwangs: Examples;
  half_zugzwangs: Examples;
  reachable?: Reachable | null;
  perpetual_check?: Counts | null;
}
interface LongestWins {
  count: number;
  examples: string[];
  plies: number | null;
}
interface Examples {
  count: number;
  examples: string[];
}
interface Reachable {
  mirror_images_merged: Counts;
  mirror_images_apart: Counts;
}
interface Counts {
  positions: number;
  wins: number;
  losses: number;
  draws: number;
}
interface PuyoTable {
  lookahead: number;
  rows: MapRow[];
  skipped: string[];
}
interface MapRow {
  width: number;
  thesis_player: number;
  thesis_adversary: number;
  cells: MapCell[];
}
interface MapCell {
  colors: number;
  winner: Side | null;
  proof: string | null;
  in_thesis: boolean;
}
interface MatchState {
  side: Side;
  field: string;
  queue: string[];
  chain: number;
  steps: Round[];
  over: boolean;
  height_at_most?: number | null;
}
interface Round {
  round: number;
  field: string | null;
  cleared: number;
  score: number;
}
interface CycleAnswer {
  height: number;
  least: boolean;
  height_at_least: number;
  lead_in: number[];
  loop: number[];
  turns: Turn[];
}
interface Turn {
  pair: string;
  placement: number;
  field: string;
  steps: Round[];
}
interface PuzzleAnswer {
  solved: boolean;
  count: string;
  chain: number | null;
  solutions: PuzzleSolution[];
  field: string;
  pairs: string;
  goal: string;
}
interface PuzzleSolution {
  moves: string;
  url: string;
  turns: PuzzleTurn[];
}
interface PuzzleTurn {
  pair: string;
  place: string;
  landed: string;
  chain: number;
  settled: string;
}
interface Assistance {
  guess: string;
  remaining: number;
  optimal: boolean;
  solved: boolean;
  may_be_secret: boolean;
  ruled_out: string | null;
  total: number | null;
  weight?: number | null;
  worst: number | null;
  secrets: string[] | null;
  review?: ReviewedGuess[] | null;
}
interface ReviewedGuess {
  guess: string;
  answer: string;
  remaining: number;
  weight: number;
  played: number | null;
  best: number | null;
  best_guess: string | null;
  cost: number | null;
  cost_at_least: number;
  fault: string | null;
}
interface ReadWords {
  words: string[];
  notes: string[];
}
interface FoundStrategy {
  total: number;
  worst: number;
  secrets: number;
  weight?: number | null;
  first_guess: string;
  optimal: boolean;
  objective?: Objective | null;
  heuristic?: Heuristic | null;
  tree?: Branch | null;
}
interface Branch {
  answer: string;
  guess: string;
  secrets: number;
  may_be_secret: boolean;
  next: Branch[];
}
interface OwnPosition {
  text: string;
  svg: string | null;
  score: number;
  plies: number | null;
  moves: OwnMove[];
}
interface OwnMove {
  name: string;
  score: number;
  plies: number | null;
}
interface About {
  version: string;
  rulesets: Ruleset[];
  tables: Table[];
  variants: Variant[];
  own_table: string | null;
  limits: Limits;
  running: number;
}
interface Ruleset {
  name: string;
  title: string;
  help: string;
  example: string;
  symbols: CellSymbol[];
}
interface CellSymbol {
  letter: string;
  look: Shape;
  owners: Player[];
  only: Shape | null;
}
interface Table {
  name: string;
  start: string;
  pieces: PieceKind[];
  counts: Counts | null;
  modified: number | null;
}
interface PieceKind {
  letter: string;
  name: string;
  kanji: string;
  promoted: string | null;
}
interface Variant {
  name: string;
  start: string;
  pieces: PieceKind[];
}
interface Limits {
  request_bytes: number;
  reply_bytes: number;
  memory: number;
  seconds: number;
  running: number;
}
interface Progress {
  stage: string;
  done: number;
  total: number | null;
}
interface Failure {
  error: Reason;
  known?: {
    [k: string]: number;
  };
  place?: Place | null;
}
interface Reason {
  kind: ErrorKind;
  message: string;
}
interface Place {
  before: string;
  at: string;
  after: string;
}
