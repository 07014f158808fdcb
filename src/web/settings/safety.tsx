// Forgetting this device, replacing the player's link, and deleting the player.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { NameIn } from "../../text/say.ts";
import { api } from "../data/api.ts";
import { hasCode } from "../data/errors.ts";
import { identity, keyOf, playerKey } from "../data/identity.ts";
import { say } from "../data/language.ts";
import { endedChannels, replaceKey } from "../data/player.ts";
import { deletePlayer } from "../data/player-changes.ts";
import { removeServiceWorker } from "../data/service-worker.ts";
import { forgetInEveryTab } from "../data/tabs.ts";
import { removeThisDevice } from "../notifications/push.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { askFirst } from "../ui/ask.tsx";
import { Button, Setting } from "../ui/controls.tsx";
import { useStore } from "../ui/store.ts";

/** Only the server can remove the cookie. If it cannot be reached this fails, rather than seem to have worked. */
async function forgetDevice(): Promise<void> {
  await api("DELETE /api/restore", {});
  const key = playerKey();
  // If this fails, the device is still turned off at its next push, since its subscription ends below.
  if (key) await removeThisDevice(key).catch(() => undefined);
  // A browser may have neither.
  await Promise.allSettled([removeServiceWorker(), navigator.clearAppBadge?.()]);
  forgetInEveryTab();
}

function describeReplacement(ended: readonly string[]): string {
  const channels = ended.map((kind) => say(`channelNames.${kind as NameIn<"channelNames">}`) || kind).join(", ");
  return channels ? `${say("safety.replaced")} ${say("safety.ended", { channels })}` : say("safety.replaced");
}

/** A tournament ends with its organiser, unless they hand it over first. */
async function warnOrganiser(key: string): Promise<string> {
  const query = { limit: 1, challenges: "true" } as const;
  const { tournaments } = await api("GET /api/me/games", { token: key, query }).catch((error) => {
    // An earlier try may have ended the key, which only repeating the deletion can tell.
    if (hasCode(error, "unauthorized")) return { tournaments: undefined };
    throw error;
  });
  const names = tournaments?.own.flatMap(({ organises, name }) => (organises ? name : [])) ?? [];
  return names.length > 0 ? say("safety.organises", { names: new Intl.ListFormat(say.lang).format(names) }) : "";
}

const scrollTo = (element: Element | null): void => element?.scrollIntoView({ block: "nearest" });

/** It outlives the key, so that it can say what became of it. */
export function Safety(): JSX.Element {
  const action = useAction();
  const key = keyOf(useStore(identity));
  const ended = useStore(endedChannels);
  const [isDeleted, setDeleted] = useState(false);
  const outcome = isDeleted ? say("safety.deleted") : ended && describeReplacement(ended);

  function choice(name: "forget" | "replace" | "delete", work: () => Promise<unknown>): JSX.Element {
    async function ask(): Promise<void> {
      const warning = name === "delete" && key ? await warnOrganiser(key) : "";
      if (!(await askFirst(`${warning} ${say(`safety.${name}Sure`)}`.trim(), say(`safety.${name}`)))) return;
      setDeleted(false);
      endedChannels.set(undefined);
      await work();
    }
    return (
      <div class="field">
        <Button label={say(`safety.${name}`)} disabled={action.busy} onClick={() => action.run(ask)} />
        <small>{say(key ? `safety.${name}Why` : "safety.forgetLinksWhy")}</small>
      </div>
    );
  }
  return (
    <Setting title={say("safety.title")} startsOpen={!!outcome}>
      {outcome && (
        <p role="status" ref={scrollTo}>
          {outcome}
        </p>
      )}
      <Alert text={action.error} />
      {choice("forget", forgetDevice)}
      {key && choice("replace", () => replaceKey(key))}
      {key && choice("delete", () => deletePlayer(key).then(() => setDeleted(true)))}
    </Setting>
  );
}
