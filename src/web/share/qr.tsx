import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { say } from "../data/language.ts";
import { Button, Dialog } from "../ui/controls.tsx";
import { lazy } from "../ui/loading.tsx";

interface QrProps {
  text: string;
  label: string;
}

/** The margin that scanners need, in modules. */
const QUIET_ZONE = 4;

/** A code is black on white in either theme, which every scanner reads. The encoder is fetched when a code is first shown. */
export const QrCode = lazy<QrProps>(async () => {
  const { encode } = await import("uqr");
  return ({ text, label }: QrProps): JSX.Element => {
    const { size, data } = encode(text, { ecc: "M", border: QUIET_ZONE });
    const squares = data.flatMap((row, y) => row.flatMap((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : [])));
    return (
      <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label} shape-rendering="crispEdges">
        <rect width={size} height={size} fill="#fff" />
        <path d={squares.join("")} fill="#000" />
      </svg>
    );
  };
});

/** Opens a link's code, for an opponent who is here. */
export function QrButton({ url, hint = say("invite.scan") }: { url: string; hint?: string }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button label={say("invite.code")} onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title={say("invite.code")} onClose={() => setOpen(false)}>
          <QrCode text={url} label={hint} />
          <p class="centred">{hint}</p>
        </Dialog>
      )}
    </>
  );
}
