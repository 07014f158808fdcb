import type { JSX } from "preact";
import { BACKUPS_KEPT, DAY, PRIVATE_LIFE } from "../../game/limits.ts";
import type { Key } from "../../text/say.ts";
import { say } from "../data/language.ts";
import { Contact, useContact } from "../ui/contact.tsx";
import { mount } from "../ui/mount.tsx";

const SEEN = ["links", "tournaments", "messages", "presence", "operator", "address"] as const;
const KEPT = [
  "games",
  "secrets",
  "notes",
  "votes",
  "invited",
  "player",
  "progress",
  "opponents",
  "tournaments",
  "lastVisit",
  "blocks",
  "inboxes",
  "footers",
  "backups",
  "logs",
  "browser",
] as const;
const FACTS = { days: PRIVATE_LIFE / DAY, backups: BACKUPS_KEPT };

const Points = ({ points }: { points: Key[] }): JSX.Element => (
  <ul>
    {points.map((point) => (
      <li key={point}>{say(point, FACTS)}</li>
    ))}
  </ul>
);

const PrivacyPage = (): JSX.Element => (
  <div class="column">
    <h1>{say("pages.privacy")}</h1>
    <p>{say("privacy.summary")}</p>
    {useContact() && <h2>{say("moderation.report")}</h2>}
    <Contact />
    {useContact() === null && <p>{say("privacy.noContact")}</p>}
    <h2>{say("privacy.seen")}</h2>
    <Points points={SEEN.map((name) => `privacySeen.${name}` as const)} />
    <h2>{say("privacy.kept")}</h2>
    <Points points={KEPT.map((name) => `privacyKept.${name}` as const)} />
    <h2>{say("privacy.erasing")}</h2>
    <p>{say("privacy.howToErase", FACTS)}</p>
    <a class="button" href="/me">
      {say("privacy.delete")}
    </a>
  </div>
);

mount("privacy", PrivacyPage);
