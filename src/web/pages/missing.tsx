import { say } from "../data/language.ts";
import { mount } from "../ui/mount.tsx";

mount("missing", () => (
  <div class="column notice">
    <img src="/icon.svg" alt="" width="72" height="72" />
    <h1>{say("pages.missing")}</h1>
    <a class="button primary" href="/">
      {say("site.home")}
    </a>
  </div>
));
