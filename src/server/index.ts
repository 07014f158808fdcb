import { app } from "./app.ts";
import type { Env } from "./env.ts";
import { heartbeatOf } from "./outage/heartbeat.ts";
import { receiveMail } from "./replies/receive.ts";

export { HeavyWork } from "./heavy-work.ts";
export { Heartbeat } from "./outage/heartbeat.ts";
export { Player } from "./player/player.ts";
export { Room } from "./room/room.ts";
export { Tournament } from "./tournament/tournament.ts";

async function scheduled(_: ScheduledController, env: Env): Promise<void> {
  await heartbeatOf(env).beat();
}

export default { fetch: app.fetch, email: receiveMail, scheduled } satisfies ExportedHandler<Env>;
