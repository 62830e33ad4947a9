// Calls to the server.

const MOST_REMEMBERED = 300;
const LONGEST_REMEMBERED = 1 << 20;
const UNREACHABLE = "the server does not answer; is `hissho serve` still running?";

/** Earlier replies, which make Back and Undo instant. @type {Map<string, any>} */
const remembered = new Map();

export class Refusal extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.error.message);
    this.failure = failure;
  }
}

/** @returns {never} */
function unreachable() {
  throw new Refusal({ error: { kind: "io", message: UNREACHABLE } });
}

/** @returns {Promise<About>} */
export async function fetchAbout() {
  return (await fetch("api").catch(unreachable)).json();
}

/** @param {Response} response */
async function* lines({ body }) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader() ?? unreachable();
  for (let rest = ""; ;) {
    const { value } = await reader.read().catch(unreachable);
    if (value === undefined) return;
    const [first, ...others] = value.split("\n");
    const whole = [rest + first, ...others];
    rest = whole.pop() ?? "";
    yield* whole;
  }
}

/**
 * Aborting closes the connection, which stops the server's work.
 * @template {Route} R
 * @param {R} route @param {object} fields @param {AbortSignal} signal
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<Reply<R>>}
 */
export async function call(route, fields, signal, onProgress) {
  const body = JSON.stringify(fields);
  if (remembered.has(route + body)) return remembered.get(route + body);
  const headers = { "Content-Type": "application/json", Accept: "application/x-ndjson" };
  const response = await fetch(`api/${route}`, { method: "POST", headers, body, signal }).catch(
    unreachable,
  );
  for await (const line of lines(response)) {
    const reply = JSON.parse(line);
    if (reply.error) throw new Refusal(reply);
    if (reply.progress) {
      onProgress(reply.progress);
      continue;
    }
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    if (line.length <= LONGEST_REMEMBERED) remembered.set(route + body, reply);
    return reply;
  }
  return unreachable();
}
