import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { START } from "../../engine/index.ts";
import { type Analysis, addressOf, analysisOf } from "../analysis/analysis.ts";
import { recoverAddress } from "../analysis/keep-address.ts";
import { OpenRecord, readAddress, readFile } from "../analysis/open.tsx";
import { AnalysisView } from "../analysis/view.tsx";
import { say } from "../data/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { fragment, pushFragment } from "../ui/address.ts";
import { Button, Dialog } from "../ui/controls.tsx";
import { mount } from "../ui/mount.tsx";

/** The games of the open file, and which is shown. */
interface OpenFile {
  analyses: Analysis[];
  index: number;
  /** Counts openings, so that each gets a fresh view. */
  serial: number;
  /** The link asked for a review. */
  review?: boolean;
}

function AnalysisPage(): JSX.Element {
  const [opening, setOpening] = useState(false);
  // Until what the address names has arrived, no board may pass for it.
  const [{ analyses, index, serial, review }, setOpenFile] = useState<OpenFile>(() => ({
    analyses: location.hash ? [] : [analysisOf(START)],
    index: 0,
    serial: 0,
  }));
  const action = useAction(serial);
  const analysis = analyses[index];

  function show(opened: Analysis[], chosen = 0): void {
    pushFragment(addressOf(opened[chosen]!));
    setOpenFile((old) => ({ analyses: opened, index: chosen, serial: old.serial + 1 }));
    setOpening(false);
  }

  const openAddress = (): Promise<void> =>
    action.run(async () => {
      const values = fragment();
      const named = { analyses: [await readAddress(values)], index: 0, serial: 1, review: values.has("review") };
      setOpenFile((old) => (old.serial > 0 ? old : named));
    });

  useEffect(() => {
    if (location.hash) void openAddress();
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      setOpening(false);
      void action.run(async () => show(await readFile(file)));
    });
  }, []);

  const openButton = <Button label={say("analysis.open")} onClick={() => setOpening(true)} />;
  const chooser = analyses.length > 1 && (
    <select
      aria-label={say("analysis.whichGame")}
      value={index}
      onChange={(event) => show(analyses, event.currentTarget.selectedIndex)}
    >
      {analyses.map(({ record: { tags } }, number) => (
        <option key={String(number)} value={number}>
          {number + 1}. {say("game.versus", { white: tags.White ?? "?", black: tags.Black ?? "?" })}
        </option>
      ))}
    </select>
  );
  return (
    <>
      {analysis ? (
        <>
          <Alert text={action.error} />
          <AnalysisView key={serial} analysis={analysis} review={review} chooser={chooser} onOpen={show}>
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
      {opening && (
        <Dialog title={say("analysis.open")} onClose={() => setOpening(false)}>
          <OpenRecord onOpen={show} />
        </Dialog>
      )}
    </>
  );
}

recoverAddress();
mount("analysis", AnalysisPage);
