import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { say } from "../data/language.ts";
import { Alert, useAction } from "./action.tsx";
import { Button } from "./controls.tsx";

interface Page<Item> {
  items: Item[];
  next: string | null;
}

/** Reads a list a page at a time. `foot` goes under it, and has the button for more or the reason why there is none. */
export function usePages<Item>(read: (cursor?: string) => Promise<Page<Item>>): { items?: Item[]; foot: JSX.Element } {
  const action = useAction();
  const [list, setList] = useState<Page<Item>>();
  async function readNext(): Promise<void> {
    const { items, next } = await read(list?.next ?? undefined);
    setList({ items: [...(list?.items ?? []), ...items], next });
  }
  useEffect(() => void action.run(readNext), []);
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
