// Calls to the server.

const MOST_REMEMBERED = 300;
const LONGEST_REMEMBERED = 1 << 20;
const UNREACHABLE = "the server does not answer; is `hissho serve` still running?";

/** Earlier replies, which make Back and Undo instant. @type {Map<string, any>} */
const remembered = new Map();
/** @typedef {(progress: Progress) => void} Listener */
/** @type {Map<string, {reply: Promise<any>, listeners: Set<Listener>, controller: AbortController}>} */
const underWay = new Map();

/** The limits on each request, once the server has been asked about itself. @type {Limits} */
export let limits;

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
  const about = await (await fetch("api").catch(unreachable)).json();
  limits = about.limits;
  return about;
}

export const forgetReplies = () => remembered.clear();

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

/** @param {Route} route @param {string} body @param {AbortSignal} signal @param {Set<Listener>} listeners */
async function send(route, body, signal, listeners) {
  const headers = { "Content-Type": "application/json", Accept: "application/x-ndjson" };
  const request = { method: "POST", headers, body, signal };
  const response = await fetch(`api/${route}`, request).catch(unreachable);
  for await (const line of lines(response)) {
    const reply = JSON.parse(line);
    if (reply.error) throw new Refusal(reply);
    if (reply.progress) {
      for (const listener of listeners) listener(reply.progress);
      continue;
    }
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    if (line.length <= LONGEST_REMEMBERED) remembered.set(route + body, reply);
    return reply;
  }
  return unreachable();
}

/**
 * Aborting closes the connection, which stops the server's work, unless the same is asked again at
 * once. So a control that does not change the question does not restart its search.
 * @template {Route} R
 * @param {R} route @param {object} fields @param {AbortSignal} signal @param {Listener} listener
 * @returns {Promise<Reply<R>>}
 */
export async function call(route, fields, signal, listener) {
  const body = JSON.stringify(fields);
  const key = route + body;
  if (remembered.has(key)) return remembered.get(key);
  let request = underWay.get(key);
  if (!request) {
    const controller = new AbortController();
    const listeners = new Set();
    request = { controller, listeners, reply: send(route, body, controller.signal, listeners) };
    underWay.set(key, request);
  }
  const { controller, listeners, reply } = request;
  const close = () => underWay.get(key) === request && underWay.delete(key);
  listeners.add(listener);
  signal.addEventListener("abort", () => {
    listeners.delete(listener);
    setTimeout(() => {
      if (listeners.size === 0 && close()) controller.abort();
    });
  });
  return reply.finally(close);
}
