import { SITE } from "../../text/site.ts";
import { lang, say } from "./language.ts";
import { load, save } from "./storage.ts";

/** The server's refusal, whose message is already in the reader's language; `unreachable` if there was no answer. */
class ApiError extends Error {
  readonly code: string;

  constructor(code: string, detail: string) {
    super(detail);
    this.code = code;
  }
}

export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  error instanceof ApiError && codes.includes(error.code);

interface Options {
  body?: object;
  token?: string;
  key?: string;
}

const TIMEOUT = 20_000;

export async function api<Answer>(method: string, path: string, { body, token, key }: Options = {}): Promise<Answer> {
  const headers = {
    "accept-language": lang,
    ...(body && { "content-type": "application/json" }),
    ...(token && { authorization: `Bearer ${token}` }),
    ...(key && { "idempotency-key": key }),
  };
  const unreachable = (): never => {
    throw new ApiError("unreachable", say(SITE.unreachable));
  };
  const request = {
    method,
    headers,
    body: JSON.stringify(body),
    cache: "no-cache",
    signal: AbortSignal.timeout(TIMEOUT),
  } as const;
  const response = await fetch(`/api${path}`, request).catch(unreachable);
  const answer = await response.json().catch(unreachable);
  if (!response.ok) throw new ApiError(answer.code, answer.detail);
  return answer;
}

interface Attempt {
  key: string;
  body?: object;
}

export const pendingAttempt = (path: string): Attempt | undefined => load(`attempt.${path}`);

/**
 * A POST that mints a token. Its key and body are kept until an answer arrives, so that after a lost
 * answer, or even a reload, trying again gets the same token. Another body starts afresh, and none repeats the last.
 */
export async function postIdempotent<Answer>(path: string, { body, token }: Options): Promise<Answer> {
  const pending = pendingAttempt(path);
  const repeats = pending && (!body || JSON.stringify(body) === JSON.stringify(pending.body));
  const attempt = repeats ? pending : { key: crypto.randomUUID(), body };
  save(`attempt.${path}`, attempt);
  try {
    const answer = await api<Answer>("POST", path, { ...attempt, token });
    save(`attempt.${path}`, undefined);
    return answer;
  } catch (error) {
    if (!hasCode(error, "unreachable", "internal", "rate_limited")) save(`attempt.${path}`, undefined);
    throw error;
  }
}
