// The fields that both creating a tournament and correcting it have.

import type { JSX } from "preact";
import { MAX_MESSAGE_LENGTH, MAX_TITLE_LENGTH, MINUTE } from "../../game/limits.ts";
import { say } from "../data/language.ts";
import { Field } from "../ui/controls.tsx";

export const TitleField = ({ usual = "" }: { usual?: string }): JSX.Element => (
  <Field label={say("tournament.name")}>
    <input name="title" required maxLength={MAX_TITLE_LENGTH} autocomplete="off" defaultValue={usual} />
  </Field>
);

export const DescriptionField = ({ usual = "" }: { usual?: string }): JSX.Element => (
  <Field label={say("tournament.description")}>
    <textarea name="description" rows={2} maxLength={MAX_MESSAGE_LENGTH} defaultValue={usual} />
  </Field>
);

/** A time as a field of this device's own zone has it. */
const asLocal = (time: number): string =>
  new Date(time - new Date(time).getTimezoneOffset() * MINUTE).toISOString().slice(0, 16);

export const EndField = ({ usual }: { usual?: number }): JSX.Element => (
  <Field label={say("tournament.endsAt")}>
    <input name="endsAt" type="datetime-local" min={asLocal(Date.now())} defaultValue={usual ? asLocal(usual) : ""} />
  </Field>
);

export const endIn = (fields: FormData): string | undefined =>
  fields.get("endsAt") ? new Date(String(fields.get("endsAt"))).toISOString() : undefined;
