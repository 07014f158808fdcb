import type { JSX } from "preact";
import { Cards } from "../notifications/cards.tsx";
import { seatAsOwner } from "./channel-owner.ts";
import type { Session } from "./session.ts";

export const Notifications = ({ session }: { session: Session }): JSX.Element | null =>
  session.seat ? <Cards owner={seatAsOwner(session, session.seat)} /> : null;
