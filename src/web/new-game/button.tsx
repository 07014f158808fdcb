import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Clock } from "../../game/match.ts";
import { say } from "../data/language.ts";
import { Dialog } from "../ui/controls.tsx";
import { Sheet, type SheetProps } from "./sheet.tsx";
import type { Terms } from "./start.ts";

/** The terms that "Play again" suggests after a game that a list shows. */
export const termsAfter = (game?: { clock: Clock | null; quick?: true }): Terms => ({
  clock: game?.clock ?? null,
  quick: game?.quick,
  color: "random",
});

interface Props extends Omit<SheetProps, "onClose"> {
  look?: "primary" | "plain";
}

/** "New game", or with `again`, "Play again". Both open the same sheet. */
export function NewGameButton({ look, ...props }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const label = say(props.again ? "people.playAgain" : "myGames.newGame");
  return (
    <>
      <button type="button" class={look} onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <Dialog title={label} onClose={() => setOpen(false)}>
          <Sheet {...props} onClose={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}
