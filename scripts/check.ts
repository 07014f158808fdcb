// npm run check -- <site>: tries a running site. With OPERATOR_TOKEN it leaves no game behind, and looks at the backups.
import { checkSite } from "./operator/check.ts";
import { addressOf } from "./operator/site.ts";

const [address, ...extra] = process.argv.slice(2);
const site = addressOf(extra.length === 0 ? address : undefined, "npm run check -- <site>");
process.exit((await checkSite(site)) ? 0 : 1);
