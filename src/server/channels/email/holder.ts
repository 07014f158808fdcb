import type { SubscriberId } from "../../db/mail.ts";
import type { Env } from "../../env.ts";
import type { EmailChange } from "./changes.ts";
import type { Email } from "./state.ts";

/** One subscriber's mail, as a request reaches it. The logic of addresses needs no more, so it knows no seat. */
export interface HeldEmail {
  env: Env;
  holder: SubscriberId;
  /** As it was when the request began. */
  email: Email | undefined;
  change(change: EmailChange): Promise<Email>;
  remove(): Promise<void>;
}
