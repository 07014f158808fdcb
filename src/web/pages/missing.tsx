import { PAGE_TITLES, SITE } from "../../text/site.ts";
import { say } from "../client/language.ts";
import { mount } from "../ui/mount.tsx";

mount("missing", () => (
  <div class="column">
    <h1>{say(PAGE_TITLES.missing)}</h1>
    <a href="/">{say(SITE.home)}</a>
  </div>
));
