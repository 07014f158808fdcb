import { app } from "./app.ts";
import { receiveMail } from "./channels/email/inbound/receive.ts";
import type { Env } from "./env.ts";

export { Player } from "./player/player.ts";
export { Room } from "./room/room.ts";

export default { fetch: app.fetch, email: receiveMail } satisfies ExportedHandler<Env>;
