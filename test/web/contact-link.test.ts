import { expect, test } from "vitest";
import { contactLink } from "../../src/web/ui/contact-link.ts";

test.each([
  ["zoe+gounki@example.org", "mailto:zoe+gounki@example.org"],
  ["mailto:zoe@example.org", "mailto:zoe@example.org"],
  ["https://example.org/contact?a=b", "https://example.org/contact?a=b"],
  ["javascript:alert(1)//@example.org", undefined],
  ["Zoé, at the club on Fridays", undefined],
])("the contact %s leads to %s", (contact, link) => expect(contactLink(contact)).toBe(link));
