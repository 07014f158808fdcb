import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { download } from "../board/dom.ts";
import { readRecords } from "../data/api.ts";
import { say } from "../data/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";

interface Props {
  label: string;
  fileName: string;
  /** The address of the export's first page. */
  path: string;
  token?: string;
}

/** Joins the pages of an export into one file. After a failure, it goes on from where it stopped. */
export function DownloadGames({ label, fileName, path, token }: Props): JSX.Element {
  const action = useAction();
  const read = useRef<{ text: string; next?: string }>({ text: "" });
  const [count, setCount] = useState<number>();
  async function fetchAll(): Promise<void> {
    if (!read.current.next) read.current = { text: "", next: path };
    while (read.current.next) {
      setCount(read.current.text.match(/^\[Event /gm)?.length ?? 0);
      const page = await readRecords(read.current.next, token);
      read.current = { text: `${read.current.text}${page.text}\n`, next: page.next };
    }
    setCount(read.current.text.match(/^\[Event /gm)?.length ?? 0);
    download(fileName, read.current.text);
  }
  const isDone = count !== undefined && !read.current.next;
  return (
    <div class="field">
      <Button label={label} onClick={() => action.run(fetchAll)} />
      {action.busy && <progress aria-label={label} />}
      <small role="status">{count !== undefined && say(isDone ? "download.done" : "download.going", { count })}</small>
      <Alert text={action.error} />
    </div>
  );
}
