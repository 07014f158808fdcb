import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { INVITING } from "../../text/inviting.ts";
import { say } from "../client/language.ts";
import { Button, Copyable, Dialog } from "../ui/controls.tsx";
import { QrCode } from "../ui/qr.tsx";

interface Props {
  url: string;
  /** Its maker has opened it. */
  own: boolean;
  movesFirst: boolean;
}

/** The ways to hand an invite over: the share sheet, the clipboard, and a code for a friend who is here. */
export function Invite({ url, own, movesFirst }: Props): JSX.Element {
  const [showsCode, setShowsCode] = useState(false);
  // Closing the sheet rejects, and is no error.
  const share = (): unknown => navigator.share({ text: say(INVITING.message), url }).catch(() => undefined);
  const canShare = "share" in navigator;
  return (
    <div class="card">
      <p>{say(own ? INVITING.own : INVITING.send)}</p>
      <Copyable label={INVITING.link} text={url} />
      <div class="choices">
        {canShare && <Button label={INVITING.share} onClick={share} />}
        <Button label={INVITING.code} onClick={() => setShowsCode(true)} />
      </div>
      {movesFirst && <small>{say(INVITING.early)}</small>}
      {showsCode && (
        <Dialog title={INVITING.code} onClose={() => setShowsCode(false)}>
          <QrCode text={url} label={say(INVITING.scan)} />
          <p class="centred">{say(INVITING.scan)}</p>
        </Dialog>
      )}
    </div>
  );
}
