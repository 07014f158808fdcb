import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { START } from "../../engine/index.ts";
import { GAME } from "../../text/game.ts";
import { PAGE_TITLES, SITE } from "../../text/site.ts";
import { ANALYSIS } from "../../text/study.ts";
import { recoverAddress } from "../analysis/keep-address.ts";
import { OpenRecord } from "../analysis/open.tsx";
import { readAddress, readFile } from "../analysis/source.ts";
import { addressOf, type Study, studyOf } from "../analysis/study.ts";
import { StudyView } from "../analysis/study-view.tsx";
import { fragment, pushFragment } from "../client/address.ts";
import { say } from "../client/language.ts";
import { mountStudy } from "../study/mount.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Dialog } from "../ui/controls.tsx";

/** The games of the open file, and which is shown. */
interface OpenStudies {
  studies: Study[];
  index: number;
  /** Counts openings, so that each gets a fresh view. */
  serial: number;
  /** The link asked for a review. */
  review?: boolean;
}

function Analysis(): JSX.Element {
  const [opening, setOpening] = useState(false);
  // Until what the address names has arrived, no board may pass for it.
  const [{ studies, index, serial, review }, setOpenStudies] = useState<OpenStudies>(() => ({
    studies: location.hash ? [] : [studyOf(START)],
    index: 0,
    serial: 0,
  }));
  const action = useAction(serial);
  const study = studies[index];

  function show(opened: Study[], chosen = 0): void {
    pushFragment(addressOf(opened[chosen]!));
    setOpenStudies((old) => ({ studies: opened, index: chosen, serial: old.serial + 1 }));
    setOpening(false);
  }

  const openAddress = (): Promise<void> =>
    action.run(async () => {
      const values = fragment();
      const named = { studies: [await readAddress(values)], index: 0, serial: 1, review: values.has("review") };
      setOpenStudies((old) => (old.serial > 0 ? old : named));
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

  const openButton = <Button label={ANALYSIS.open} onClick={() => setOpening(true)} />;
  const chooser = studies.length > 1 && (
    <select
      aria-label={say(ANALYSIS.whichGame)}
      value={index}
      onChange={(event) => show(studies, event.currentTarget.selectedIndex)}
    >
      {studies.map(({ record: { tags } }, number) => (
        <option key={String(number)} value={number}>
          {number + 1}. {say(GAME.versus, { white: tags.White ?? "?", black: tags.Black ?? "?" })}
        </option>
      ))}
    </select>
  );
  return (
    <>
      {study ? (
        <>
          <Alert text={action.error} />
          <StudyView key={serial} study={study} review={review} chooser={chooser} onOpen={show}>
            {openButton}
          </StudyView>
        </>
      ) : (
        <div class="column">
          <h1>{say(action.error ? PAGE_TITLES.analysis : SITE.loading)}</h1>
          <Alert text={action.error} />
          {action.error && (
            <div class="menu">
              <Button label={SITE.retry} primary onClick={openAddress} />
              {openButton}
            </div>
          )}
        </div>
      )}
      {opening && (
        <Dialog title={ANALYSIS.open} onClose={() => setOpening(false)}>
          <OpenRecord onOpen={show} />
        </Dialog>
      )}
    </>
  );
}

recoverAddress();
mountStudy("analysis", Analysis);
