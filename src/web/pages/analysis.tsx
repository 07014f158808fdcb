import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type GameNode, lineFrom, START } from "../../engine/index.ts";
import { GAME } from "../../text/game.ts";
import { ANALYSIS } from "../../text/study.ts";
import { OpenRecord } from "../analysis/open.tsx";
import { addressOf, readAddress, readFile, type Study, studyOf } from "../analysis/source.ts";
import { StudyView } from "../analysis/study-view.tsx";
import { fragment, pushFragment } from "../client/address.ts";
import { say } from "../client/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Dialog } from "../ui/controls.tsx";
import { mount } from "../ui/mount.tsx";

/** The games of the open file, and which is shown. */
interface OpenStudies {
  studies: Study[];
  index: number;
  start: GameNode;
  /** Counts openings, so that each gets a fresh view. */
  serial: number;
}

function Analysis(): JSX.Element {
  const action = useAction();
  const [opening, setOpening] = useState(false);
  const [{ studies, index, start, serial }, setOpenStudies] = useState<OpenStudies>(() => {
    const blank = studyOf(START);
    return { studies: [blank], index: 0, start: blank.record.root, serial: 0 };
  });

  function show(opened: Study[], chosen = 0, at?: GameNode): void {
    const study = opened[chosen]!;
    const end = lineFrom(study.record.root).at(-1)!;
    if (!at) pushFragment(addressOf(study, end, end));
    setOpenStudies((old) => ({ studies: opened, index: chosen, start: at ?? end, serial: old.serial + 1 }));
    setOpening(false);
  }

  useEffect(() => {
    if (location.hash) void action.run(() => readAddress(fragment()).then(([study, node]) => show([study], 0, node)));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      setOpening(false);
      void action.run(async () => show(await readFile(file)));
    });
  }, []);

  return (
    <>
      <Alert text={action.error} />
      <StudyView key={serial} study={studies[index]!} start={start} onOpen={show}>
        <Button label={ANALYSIS.open} onClick={() => setOpening(true)} />
        {studies.length > 1 && (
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
        )}
      </StudyView>
      {opening && (
        <Dialog title={ANALYSIS.open} onClose={() => setOpening(false)}>
          <OpenRecord onOpen={show} />
        </Dialog>
      )}
    </>
  );
}

mount("analysis", Analysis);
