import type { ProblemBody } from "../../api/index.ts";
import type { ProblemCode } from "../../text/problems.ts";
import type { Env } from "../env.ts";
import { retrying } from "../stubs.ts";
import type { Context } from "./request.ts";

/** Has `HeavyWork` answer a request. Each route has an object of its own, so that a long one holds up no other. */
export async function handOver(c: Context, objects: NonNullable<Env["HEAVY_WORK"]>, name: string): Promise<Response> {
  const { url, method, headers } = c.req.raw;
  const request = { method, headers: [...headers], body: c.get("bytes") };
  const answer = await retrying(() => objects.getByName(name).fetch(url, request), method === "GET");
  if (answer.status >= 400 && answer.body)
    c.set("refusal", (await answer.clone().json<ProblemBody>()).code as ProblemCode);
  // The headers of a fetched answer cannot be changed.
  return new Response(answer.body, answer);
}
