// The least that a move could cost: a Worker that calls a Durable Object, which inserts one row.
import { DurableObject } from "cloudflare:workers";

interface Env {
  LOGS: DurableObjectNamespace<Log>;
}

export class Log extends DurableObject<Env> {
  constructor(context: DurableObjectState, env: Env) {
    super(context, env);
    context.storage.sql.exec("CREATE TABLE IF NOT EXISTS log (id INTEGER PRIMARY KEY, body TEXT)");
  }

  add(body: string): void {
    this.ctx.storage.sql.exec("INSERT INTO log (body) VALUES (?)", body);
  }
}

export default {
  async fetch(request, env): Promise<Response> {
    await env.LOGS.getByName(new URL(request.url).pathname).add(await request.text());
    return Response.json({});
  },
} satisfies ExportedHandler<Env>;
