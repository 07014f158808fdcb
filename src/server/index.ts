import { app } from "./app.ts";
import type { Env } from "./env.ts";
import { receiveMail } from "./inbound-mail.ts";

export { Room } from "./room/room.ts";

export default { fetch: app.fetch, email: receiveMail } satisfies ExportedHandler<Env>;
