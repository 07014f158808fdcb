import type { ComponentChildren, ComponentType, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Phrase } from "../../text/phrase.ts";
import { SITE } from "../../text/site.ts";
import { say } from "../client/language.ts";
import { useOneAtATime } from "./action.tsx";
import { useLoading } from "./loading.tsx";

interface ButtonProps {
  label: Phrase | string;
  /** Without it, the button submits its form. */
  onClick?: () => unknown;
  primary?: boolean;
  disabled?: boolean;
}

const words = (label: Phrase | string): string => (typeof label === "string" ? label : say(label));

export function Button({ label, onClick, primary, disabled }: ButtonProps): JSX.Element {
  const once = useOneAtATime();
  const [busy, setBusy] = useState(false);
  function press(event: Event): void {
    if (disabled) event.preventDefault();
    else if (onClick) once(() => showBusy(onClick()));
  }
  function showBusy(work: unknown): unknown {
    if (!(work instanceof Promise)) return;
    setBusy(true);
    return work.finally(() => setBusy(false));
  }
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={primary ? "primary" : undefined}
      // Unlike `disabled`, it lets the button keep the focus.
      aria-disabled={disabled || undefined}
      aria-busy={busy || undefined}
      onClick={press}
    >
      {words(label)}
    </button>
  );
}

export const Field = ({ label, children }: { label: Phrase; children: ComponentChildren }): JSX.Element => (
  // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
  <label class="field">
    <span>{say(label)}</span>
    {children}
  </label>
);

interface CheckProps {
  label: Phrase | string;
  checked: boolean;
  onChange: (checked: boolean) => unknown;
}

/** It shows a change while `onChange` is at work, and then `checked` again, so a change that is refused goes back. */
export function Check({ label, checked, onChange }: CheckProps): JSX.Element {
  const [asked, setAsked] = useState<boolean>();
  async function change(wanted: boolean): Promise<void> {
    setAsked(wanted);
    try {
      await onChange(wanted);
    } finally {
      setAsked(undefined);
    }
  }
  return (
    <label class="check">
      <input type="checkbox" checked={asked ?? checked} onChange={(event) => change(event.currentTarget.checked)} />
      {words(label)}
    </label>
  );
}

/** A text to take away. `shareable` adds the system's share sheet where there is one. */
export function Copyable({
  label,
  text,
  rows = 1,
  shareable,
}: {
  label: Phrase;
  text: string;
  rows?: number;
  shareable?: boolean;
}): JSX.Element {
  const [copied, setCopied] = useState("");
  const box = useRef<HTMLTextAreaElement>(null);
  async function copy(): Promise<void> {
    box.current!.select();
    // If the clipboard is refused, the text is at least selected.
    await navigator.clipboard?.writeText(text).then(
      () => setCopied(text),
      () => undefined,
    );
  }
  return (
    <div class="row">
      <textarea
        ref={box}
        readOnly
        rows={rows}
        class={rows > 1 ? "code" : "code single"}
        aria-label={say(label)}
        value={text}
      />
      <Button label={copied === text ? SITE.copied : SITE.copy} primary onClick={copy} />
      {shareable && "share" in navigator && (
        <Button label={SITE.share} onClick={() => navigator.share({ url: text }).catch(() => undefined)} />
      )}
    </div>
  );
}

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: Phrase;
  onClose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={say(title)} onClose={onClose}>
      <div class="row spread">
        <h2>{say(title)}</h2>
        <Button label={SITE.close} onClick={() => dialog.current!.close()} />
      </div>
      {children}
    </dialog>
  );
}

/** A component that is fetched when it is first shown. A `quiet` one is small, and shows nothing meanwhile. */
export function lazy<Props extends object>(
  fetchComponent: () => Promise<ComponentType<Props>>,
  { quiet = false } = {},
): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return (props: Props) => {
    const { failure } = useLoading(async (failures) => {
      try {
        Loaded ??= await fetchComponent();
      } catch (error) {
        // Some browsers never ask twice for a module, and a new release may have removed it. A reload mends both.
        if (failures > 0 && (await fetch("/sw.js", { method: "HEAD" })).ok) location.reload();
        throw error;
      }
    });
    if (Loaded) return <Loaded {...props} />;
    if (failure) return failure;
    return quiet ? null : <p>{say(SITE.loading)}</p>;
  };
}
