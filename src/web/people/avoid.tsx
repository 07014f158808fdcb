import type { JSX } from "preact";
import type { BodyOf, Opponent } from "../../api/index.ts";
import { api } from "../data/api.ts";
import { noteMutes } from "../data/games.ts";
import { playerKey } from "../data/identity.ts";
import { say } from "../data/language.ts";
import { withKey } from "../data/player.ts";
import { Button, Check } from "../ui/controls.tsx";

export type AvoidingChange = BodyOf<"PATCH /api/me/opponents/{id}">;

export const readOpponent = (id: string): Promise<Opponent> =>
  withKey(playerKey() ?? "", (asPlayer) => api("GET /api/me/opponents/{id}", { ...asPlayer, params: { id } }));

export function changeOpponent(id: string, body: AvoidingChange): Promise<Opponent> {
  if (body.muted) noteMutes();
  return withKey(playerKey() ?? "", (asPlayer) =>
    api("PATCH /api/me/opponents/{id}", { ...asPlayer, params: { id }, body }),
  );
}

interface Props {
  /** Theirs, as the player sees it. */
  name: string;
  muted: boolean;
  blocked: boolean;
  onChange: (change: AvoidingChange) => unknown;
}

/** Nobody who blocks a person wants their messages, so a block mutes them too. */
export const MuteAndBlock = ({ name, muted, blocked, onChange }: Props): JSX.Element => (
  <>
    <div class="field">
      <Check label={say("moderation.mute")} checked={muted} onChange={(on) => onChange({ muted: on })} />
      <small>{say("moderation.muteWhy")}</small>
      {muted && name && <Button label={say("moderation.hideName")} onClick={() => onChange({ hideName: true })} />}
    </div>
    <div class="field">
      <Check
        label={say("moderation.block")}
        checked={blocked}
        onChange={(on) => onChange({ blocked: on, ...(on && { muted: true }) })}
      />
      <small>{say("moderation.blockWhy")}</small>
    </div>
  </>
);
