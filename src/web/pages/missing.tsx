import { PAGE_TITLES, SITE } from "../../text/site.ts";
import { say } from "../client/language.ts";
import { mount } from "../ui/mount.tsx";

mount("missing", () => (
  <div class="column notice">
    <img src="/icon.svg" alt="" width="72" height="72" />
    <h1>{say(PAGE_TITLES.missing)}</h1>
    <a class="button primary" href="/">
      {say(SITE.home)}
    </a>
  </div>
));
