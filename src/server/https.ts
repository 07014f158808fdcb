import { PLAIN_HTTP } from "../api/plain-http.ts";

/** A year, and not for subdomains, which may be other sites of the operator's. public/_headers says the same. */
const STRICT_TRANSPORT = "max-age=31536000";

/** 308, so that a POST stays one. A browser carries the fragment over by itself. */
export const redirectToHttps = (url: string): Response | undefined =>
  PLAIN_HTTP.test(url)
    ? new Response(null, { status: 308, headers: { location: url.replace("http", "https") } })
    : undefined;

export function keepOnHttps(url: string, headers: Headers): void {
  if (url.startsWith("https:") && PLAIN_HTTP.test(url.replace("https", "http"))) {
    headers.set("strict-transport-security", STRICT_TRANSPORT);
  }
}
