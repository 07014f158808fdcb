import { app } from "./app.ts";
import type { Env } from "./env.ts";
import { ask } from "./objects/call.ts";
import { HEARTBEAT_ID } from "./outage/report.ts";
import { receiveMail } from "./replies/receive.ts";

export { HeavyWork } from "./heavy-work.ts";
export { Heartbeat } from "./outage/heartbeat.ts";
export { Player } from "./player/player.ts";
export { Room } from "./room/room.ts";
export { Tournament } from "./tournament/tournament.ts";

async function scheduled(_: ScheduledController, env: Env): Promise<void> {
  await ask(env.HEARTBEAT, HEARTBEAT_ID, (heartbeat) => heartbeat.beat());
}

export default { fetch: app.fetch, email: receiveMail, scheduled } satisfies ExportedHandler<Env>;
