// The product, with a way in for mail that needs none of Miniflare's stand-ins.
import type { Env } from "../../../src/server/env.ts";
import product from "../../../src/server/index.ts";

export async function enter(request: Request, env: Env, context: ExecutionContext): Promise<Response> {
  const { pathname, searchParams } = new URL(request.url);
  if (pathname !== "/api/incoming-mail") return product.fetch(request, env, context);
  let answer = new Response();
  const message = {
    from: searchParams.get("from"),
    to: searchParams.get("to"),
    headers: request.headers,
    raw: request.body,
    rawSize: Number(request.headers.get("content-length")),
    setReject(reason: string): void {
      answer = new Response(reason, { status: 403 });
    },
  };
  await product.email(message as ForwardableEmailMessage, env);
  return answer;
}
