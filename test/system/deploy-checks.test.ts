import { expect, test } from "vitest";
import { problemsOf, stillUnset } from "../../scripts/deploy-checks.ts";

test.each([
  [{ LOCAL_ONLY: "true" }, [], [], "LOCAL_ONLY"],
  [{}, [], ["--var", "LOCAL_ONLY:true"], "LOCAL_ONLY"],
  [{}, [{}], [], "needs MAIL_FROM"],
  [{ SMTP_URL: "smtps://me:secret@example.org" }, [], [], "secret put SMTP_URL"],
  [{}, [], ["--var", "SMTP_URL:smtps://me:secret@example.org"], "secret put SMTP_URL"],
  [{ MAIL_DAILY_LIMIT: "100 a day" }, [], [], "whole number"],
  [{ LOCATION: "Paris" }, [], [], "weur"],
  [{ MAIL_REPLIES: false }, [], [], '"off"'],
  [{ MAIL_FROM: "a-very-long-local-part@example.org" }, [{}], [], "16 characters"],
])("%j is not deployed", (vars, send_email, args, why) => {
  expect(problemsOf({ vars, send_email }, args)).toEqual([expect.stringContaining(why)]);
});

test("mail by SMTP needs no binding", () => {
  const vars = { MAIL_FROM: "play@gounki.example.org", MAIL_DAILY_LIMIT: 100, MAIL_REPLIES: "off" };
  expect(problemsOf({ vars, send_email: [] }, [])).toEqual([]);
});

test("what is unset is named, be it a variable or a secret", () => {
  const names = (vars, secrets) => stillUnset({ vars, send_email: [] }, secrets).map((line) => line.split(/[ :]/)[0]);
  expect(names({}, [])).toEqual(["OPERATOR_TOKEN", "CONTACT", "MAIL_FROM", "LOCATION"]);
  expect(names({ MAIL_FROM: "a", LOCATION: "oc" }, ["OPERATOR_TOKEN", "CONTACT", "SMTP_URL"])).toEqual([
    "MAIL_DAILY_LIMIT",
  ]);
});
