import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { DEVICES } from "../../text/player.ts";
import { toFragment } from "../client/address.ts";
import { say } from "../client/language.ts";
import { Button, Copyable } from "../ui/controls.tsx";
import { QrCode } from "../ui/qr.tsx";

/** The link is hidden until asked for, since a glance at the screen is enough to take it. */
export function Devices({ playerKey }: { playerKey: string }): JSX.Element {
  const [shown, setShown] = useState(false);
  const link = `${location.origin}/me${toFragment({ key: playerKey })}`;
  return (
    <section class="card">
      <h2>{say(DEVICES.title)}</h2>
      <p>{say(DEVICES.why)}</p>
      {shown ? (
        <>
          <p>{say(DEVICES.how)}</p>
          <QrCode text={link} label={say(DEVICES.code)} />
          <Copyable label={DEVICES.link} text={link} />
        </>
      ) : (
        <Button label={DEVICES.show} primary onClick={() => setShown(true)} />
      )}
    </section>
  );
}
