import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { START } from "../../engine/index.ts";
import type { Salvage } from "../../engine/record/formats.ts";
import { describeCause } from "../../text/problems.ts";
import { addressOf, analysisOf } from "../analysis/analysis.ts";
import { FileList } from "../analysis/file-list.tsx";
import { recoverAddress } from "../analysis/keep-address.ts";
import { type Opened, OpenRecord, readAddress, readFile, readMore } from "../analysis/open.tsx";
import { AnalysisView } from "../analysis/view.tsx";
import { say } from "../data/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { fragment, pushFragment } from "../ui/address.ts";
import { Button, Dialog } from "../ui/controls.tsx";
import { mount } from "../ui/mount.tsx";

/** The games of the open file, and which is shown. */
interface OpenFile extends Opened {
  index: number;
  /** Counts openings, so that each gets a fresh view. */
  serial: number;
  /** What this took the place of, which Undo brings back. */
  replaced?: OpenFile;
}

const REFUSALS_NAMED = 3;

function describeRefused(refused: Salvage["refused"]): string {
  const named = refused
    .slice(0, REFUSALS_NAMED)
    .map(({ number, error }) => say("analysis.leftOut", { number, cause: describeCause(say, error) }));
  const count = refused.length - named.length;
  return [...named, ...(count > 0 ? [say("analysis.moreLeftOut", { count })] : [])].join(" ");
}

function AnalysisPage(): JSX.Element {
  const [opening, setOpening] = useState(false);
  // Until what the address names has arrived, no board may pass for it.
  const [isListing, setListing] = useState(false);
  const [file, setOpenFile] = useState<OpenFile>(() => ({
    analyses: location.hash ? [] : [analysisOf(START)],
    index: 0,
    serial: 0,
  }));
  const { analyses, refused = [], unread = [], index, serial, replaced } = file;
  const action = useAction(serial);
  const analysis = analyses[index];

  function show(opened: Opened, chosen = 0, before?: OpenFile): void {
    pushFragment(addressOf(opened.analyses[chosen]!));
    setOpenFile((old) => ({ ...opened, index: chosen, serial: old.serial + 1, replaced: before }));
    setOpening(false);
    setListing(false);
  }

  function open(opened: Opened, before?: OpenFile): void {
    show(opened, 0, before);
    setListing(opened.analyses.length > 1);
  }

  const replace = (opened: Opened): void => open(opened, analysis?.record.root.children[0] && file);

  const openAddress = (): Promise<void> =>
    action.run(async () => {
      const named = { analyses: [await readAddress(fragment())], index: 0, serial: 1 };
      setOpenFile((old) => (old.serial > 0 ? old : named));
    });

  useEffect(() => {
    if (location.hash) void openAddress();
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const dropped = event.dataTransfer?.files[0];
      if (!dropped) return;
      event.preventDefault();
      setOpening(false);
      void action.run(async () => open(await readFile(dropped)));
    });
  }, []);

  const openButton = <Button label={say("analysis.open")} onClick={() => setOpening(true)} />;
  const games = say("analysis.gamesInFile", { count: analyses.length + unread.length });
  const chooser = analyses.length > 1 && <Button label={games} onClick={() => setListing(true)} />;
  return (
    <>
      {analysis ? (
        <>
          <Alert text={action.error || (!isListing && describeRefused(refused))} />
          <AnalysisView
            key={serial}
            analysis={analysis}
            chooser={chooser}
            onReplace={(other) => replace({ analyses: [other] })}
            onUndo={replaced && (() => show(replaced, replaced.index, replaced.replaced))}
          >
            {openButton}
          </AnalysisView>
        </>
      ) : (
        <div class="column">
          <h1>{say(action.error ? "pages.analysis" : "site.loading")}</h1>
          <Alert text={action.error} />
          {action.error && (
            <div class="menu">
              <Button label={say("site.retry")} primary onClick={openAddress} />
              {openButton}
            </div>
          )}
        </div>
      )}
      {isListing && (
        <Dialog title={games} onClose={() => setListing(false)}>
          <Alert text={describeRefused(refused)} passive />
          <FileList
            {...file}
            onChoose={(chosen) => show(file, chosen)}
            onMore={() => setOpenFile({ ...file, ...readMore(file) })}
          />
        </Dialog>
      )}
      {opening && (
        <Dialog title={say("analysis.open")} onClose={() => setOpening(false)}>
          <OpenRecord onOpen={replace} />
        </Dialog>
      )}
    </>
  );
}

recoverAddress();
mount("analysis", AnalysisPage);
