import { load, save } from "../client/storage.ts";

interface NameInput {
  defaultValue: string;
  onInput: (event: { currentTarget: HTMLInputElement }) => void;
}

/** For a name's box: what is typed outlasts a visit to another page, until the player's `known` name changes. */
export function nameDraft(known: string): NameInput {
  const draft = load("nameDraft");
  return {
    defaultValue: draft?.known === known ? draft.typed : known,
    onInput: ({ currentTarget }) => save("nameDraft", { known, typed: currentTarget.value }),
  };
}
