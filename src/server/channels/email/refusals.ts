// Reads why a mail did not go.

/** What nodemailer, or Cloudflare's sender, says of a mail that did not go. */
export interface SendError {
  code?: string;
  /** The SMTP command that was answered. */
  command?: string;
  responseCode?: number;
  /** The server's own words, which may repeat a password or an address: never shown or logged. */
  response?: string;
}

/** Whose trouble it is. The site's, be it a mistake or an outage, is never held against a player's address. */
export type Refusal = "address" | "address for now" | "daily limit" | "site";

/** RFC 3463's codes for an address that is wrong, gone, closed or full. */
const ABOUT_ADDRESS = /^\d{3}[ -][45]\.(1\.([1-46]|10)|2\.[12])\b/;
/** Servers also wait until RCPT or DATA to say that they refuse the sender, the login or the volume. */
const ABOUT_SITE =
  /^(421|53[0458])|^\d{3}[ -][45]\.(1\.[78]|[3-7]\.)|sender|sending|\bfrom\b|relay|auth|verif|domain|account|quota|limit|credit/i;

export function refusalOf({ code, command, responseCode, response = "" }: SendError): Refusal {
  if (code === "E_RECIPIENT_SUPPRESSED") return "address";
  if (code === "E_DELIVERY_FAILED") return "address for now";
  if (code === "E_DAILY_LIMIT_EXCEEDED") return "daily limit";
  if (!responseCode || (command !== "RCPT TO" && command !== "DATA")) return "site";
  const withoutAddresses = response.slice(0, 500).replace(/\S+@\S+/g, "");
  // A relay refuses a mail's content, or a suspended account, with the same plain codes, so those count only for RCPT.
  const mayBeAddress = command === "RCPT TO" && responseCode !== 554 && !ABOUT_SITE.test(withoutAddresses);
  if (!ABOUT_ADDRESS.test(response) && !mayBeAddress) return "site";
  return responseCode >= 500 ? "address" : "address for now";
}
