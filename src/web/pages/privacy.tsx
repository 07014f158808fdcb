import type { JSX } from "preact";
import { DAY, PRIVATE_LIFE } from "../../game/limits.ts";
import { MANNERS } from "../../text/manners.ts";
import type { Phrase } from "../../text/phrase.ts";
import { KEPT, PRIVACY, SEEN } from "../../text/privacy.ts";
import { PAGE_TITLES } from "../../text/site.ts";
import { say } from "../client/language.ts";
import { Contact } from "../ui/contact.tsx";
import { mount } from "../ui/mount.tsx";

const FACTS = { days: PRIVATE_LIFE / DAY };

const Points = ({ points }: { points: Phrase[] }): JSX.Element => (
  <ul>
    {points.map((point) => (
      <li key={point[0]}>{say(point, FACTS)}</li>
    ))}
  </ul>
);

const PrivacyPage = (): JSX.Element => (
  <div class="column">
    <h1>{say(PAGE_TITLES.privacy)}</h1>
    <p>{say(PRIVACY.summary)}</p>
    <h2>{say(MANNERS.report)}</h2>
    <Contact />
    <h2>{say(PRIVACY.seen)}</h2>
    <Points points={SEEN} />
    <h2>{say(PRIVACY.kept)}</h2>
    <Points points={KEPT} />
    <h2>{say(PRIVACY.erasing)}</h2>
    <p>{say(PRIVACY.howToErase, FACTS)}</p>
    <a class="button" href="/me">
      {say(PRIVACY.delete)}
    </a>
  </div>
);

mount("privacy", PrivacyPage);
