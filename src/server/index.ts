import { app } from "./app.ts";
import type { Env } from "./env.ts";
import { maintenanceOf } from "./maintenance/maintenance.ts";
import { heartbeatOf } from "./outage/heartbeat.ts";
import { receiveMail } from "./replies/receive.ts";

export { HeavyWork } from "./heavy-work.ts";
export { Maintenance } from "./maintenance/maintenance.ts";
export { Heartbeat } from "./outage/heartbeat.ts";
export { Player } from "./player/player.ts";
export { Room } from "./room/room.ts";
export { Tournament } from "./tournament/tournament.ts";

async function scheduled(_: ScheduledController, env: Env): Promise<void> {
  const { isUp, outages } = await heartbeatOf(env).beatAndReport();
  if (isUp) await maintenanceOf(env).run(outages.at(-1)?.until);
}

export default { fetch: app.fetch, email: receiveMail, scheduled } satisfies ExportedHandler<Env>;
