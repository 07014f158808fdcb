import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { say } from "../data/language.ts";
import { Alert, useAction } from "./action.tsx";
import { Button } from "./controls.tsx";
import { keepList, keptList } from "./place.ts";

interface Page<Item> {
  items: Item[];
  next: string | null;
}

/**
 * Reads a list a page at a time, and keeps it under `name` for Back. `foot` goes under it, and has the button for more
 * or the reason why there is none.
 */
export function usePages<Item>(
  name: string,
  read: (cursor?: string) => Promise<Page<Item>>,
): { items?: Item[]; foot: JSX.Element } {
  const action = useAction(name);
  const [lists, setLists] = useState<Record<string, Page<Item>>>({});
  const list = lists[name] ?? keptList<Page<Item>>(name);
  keepList(name, list);
  async function readNext(): Promise<void> {
    const { items, next } = await read(list?.next ?? undefined);
    setLists((old) => ({ ...old, [name]: { items: [...(list?.items ?? []), ...items], next } }));
  }
  useEffect(() => void (list || action.run(readNext)), [name]);
  const foot = (
    <>
      <Alert text={action.error} />
      {!list && !action.error && <p>{say("site.loading")}</p>}
      {(list?.next || action.error) && (
        <Button label={say(action.error ? "site.retry" : "site.more")} onClick={() => action.run(readNext)} />
      )}
    </>
  );
  return { items: list?.items, foot };
}
