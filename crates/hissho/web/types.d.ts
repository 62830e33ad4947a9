// The replies of the API, as far as the page reads them, and what the page's modules share.

type Player = "left" | "right";
type Result = "win" | "loss" | "draw";
type Child = Node | string | false | null | undefined;

interface View {
  element: HTMLElement;
  /** Called with the address's query, at first and whenever that changes. */
  show(query: URLSearchParams): void;
}

interface CellSymbol {
  letter: string;
  look: "empty" | "filled" | "tile" | "stone" | "token" | "gap" | "vertex" | "edge" | "door";
  owners: Player[];
  only: "vertex" | "edge" | null;
}
interface Ruleset {
  name: string;
  title: string;
  help: string;
  example: string;
  symbols: CellSymbol[];
}
interface PieceKind {
  letter: string;
  name: string;
  kanji: string;
  promoted: string | null;
}
interface Table {
  name: string;
  start: string;
  pieces: PieceKind[];
}
interface About {
  rulesets: Ruleset[];
  tables: Table[];
}

interface Progress {
  stage: string;
  done: number;
  total: number | null;
}
interface Failure {
  error: { kind: string; message: string };
  known?: Record<string, number>;
  place?: { before: string; at: string; after: string };
}

interface Choice {
  move: string;
  position: string;
  value: string;
  winning: boolean;
  best: boolean;
}
interface Analysis {
  value: string;
  outcome: "L" | "R" | "N" | "P";
  temperature: string;
  position: string;
  moves: Record<Player, Choice[]>;
}
interface Construction {
  value: string;
  ruleset: string;
  position: string;
  tiles: number;
  notes?: string[];
}
interface Problem {
  target: string[];
  metadata: {
    position: string;
    to_move: Player;
    components: { token: string; position: string; value: string }[];
    explanation: string;
  };
}

interface RankedMove {
  move: string;
  result: Result;
  plies: number | null;
}
interface Probe {
  result: Result;
  plies: number | null;
  sfen: string;
  moves: RankedMove[];
  best_line?: string[];
}
interface Finding {
  count: number;
  examples: string[];
  plies?: number | null;
}
interface Statistics {
  positions: number;
  wins: number;
  losses: number;
  draws: number;
  longest: number;
  longest_wins: Finding;
  full_zugzwangs: Finding;
  half_zugzwangs: Finding;
}

type Side = "player" | "adversary";
interface MapCell {
  colors: number;
  winner: Side | null;
  in_thesis: boolean;
}
interface PuyoMap {
  lookahead: number;
  rows: { width: number; cells: MapCell[] }[];
}
interface Round {
  round: number;
  field: string | null;
  cleared: number;
  score: number;
}
interface Match {
  side: Side;
  field: string;
  queue: string[];
  chain: number;
  steps: Round[];
}
interface Cycle {
  height: number;
  least: boolean;
  height_at_least: number;
  lead_in: number[];
  loop: number[];
  turns: { pair: string; field: string; steps: Round[] }[];
}

interface Advice {
  guess: string;
  remaining: number;
  optimal: boolean;
  solved: boolean;
  ruled_out: string | null;
  total: number | null;
  worst: number | null;
  secrets: string[] | null;
}
interface Branch {
  answer: string;
  guess: string;
  secrets: number;
  may_be_secret: boolean;
  next: Branch[];
}
interface Strategy {
  total: number;
  worst: number;
  secrets: number;
  objective: "total" | "worst";
  tree: Branch;
}

interface Replies {
  "cgt/analyze": Analysis;
  "cgt/construct": Construction;
  "cgt/problems": Problem;
  "shogi/probe": Probe;
  "shogi/stats": Statistics;
  "puyo/map": PuyoMap;
  "puyo/play": Match;
  "puyo/cycle": Cycle;
  "mastermind/assist": Advice;
  "mastermind/solve": Strategy;
}
type Route = keyof Replies;
type Reply<R extends Route> = Replies[R] & { picture?: string };

/** What a task's work may do. Both give up by throwing once the task is stopped. */
interface Steps {
  ask<R extends Route>(route: R, fields: object): Promise<Reply<R>>;
  wait(milliseconds: number): Promise<void>;
}
