import type { JSX } from "preact";
import { say } from "../data/language.ts";
import { passes } from "../data/passes.ts";
import { whoQuestion } from "../data/player.ts";
import type { Session } from "../data/session.ts";
import { Button } from "../ui/controls.tsx";
import { useStore } from "../ui/store.ts";
import { AddToMyGames, GuestNotice } from "../who/guest.tsx";
import { PlayedBefore } from "../who/played-before.tsx";

/** Tells someone who holds this seat by its link alone, or who has just lost it, how to get to their own games. */
export function WhoseSeat({ session }: { session: Session }): JSX.Element | null {
  const { game, me, isGuest, warning, sitDown } = session;
  const pass = useStore(passes).find(({ id, color }) => id === game.id && color === me?.color);
  if (!me && warning) return <Button label={say("home.recover")} onClick={() => whoQuestion.set({})} />;
  if (!isGuest || !pass) return null;
  if (pass.status === "owned") return <GuestNotice pass={pass} />;
  return (
    <>
      <AddToMyGames seats={[pass]} onAdded={() => sitDown({ color: pass.color })} />
      <PlayedBefore />
    </>
  );
}
