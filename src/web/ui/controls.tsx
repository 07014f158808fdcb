// The plain controls that every page uses.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ICON_LOOK, ICONS, type IconName } from "../board/icons.ts";
import { say } from "../data/language.ts";
import { useOneAtATime } from "./action.tsx";

interface ButtonProps {
  label: string;
  /** Without it, the button submits its form. */
  onClick?: () => unknown;
  primary?: boolean;
  plain?: boolean;
  disabled?: boolean;
}

export function Button({ label, onClick, primary, plain, disabled }: ButtonProps): JSX.Element {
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
      class={primary ? "primary" : plain ? "plain" : undefined}
      // Unlike `disabled`, it lets the button keep the focus.
      aria-disabled={disabled || undefined}
      aria-busy={busy || undefined}
      onClick={press}
    >
      {label}
    </button>
  );
}

export const Field = ({ label, children }: { label: string; children: ComponentChildren }): JSX.Element => (
  // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
  <label class="field">
    <span>{label}</span>
    {children}
  </label>
);

/** A browser would take `name@example`, which the site then refuses. */
export const addressInput = (): { name: string; required: true; pattern: string; title: string } => ({
  name: "address",
  required: true,
  pattern: ".+@.+\\..{2,}",
  title: say("email.hint"),
});

interface CheckProps {
  label: string;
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
      {label}
    </label>
  );
}

interface SettingProps {
  title: string;
  /** How it stands, in a few words. */
  state?: string;
  /** Of the settings of one group, one is open at a time. */
  group?: string;
  startsOpen?: boolean;
  children: ComponentChildren;
}

/** A line that says how something stands, and opens to change it. */
export function Setting({ title, state, group = "settings", startsOpen, children }: SettingProps): JSX.Element {
  const [open] = useState(startsOpen);
  return (
    <section class="setting" aria-label={title}>
      <details name={group} open={open}>
        <summary>
          <span>{title}</span>
          <bdi>{state}</bdi>
          <Icon name="next" />
        </summary>
        <div class="stack">{children}</div>
      </details>
    </section>
  );
}

/** A text to take away. `shareable` adds the system's share sheet where there is one. */
export function Copyable({
  label,
  text,
  rows = 1,
  shareable,
}: {
  label: string;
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
        aria-label={label}
        value={text}
      />
      <Button label={say(copied === text ? "site.copied" : "site.copy")} primary onClick={copy} />
      {shareable && "share" in navigator && (
        <Button label={say("site.share")} onClick={() => navigator.share({ url: text }).catch(() => undefined)} />
      )}
    </div>
  );
}

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div class="row spread">
        <h2>{title}</h2>
        <Button label={say("site.close")} onClick={() => dialog.current!.close()} />
      </div>
      {children}
    </dialog>
  );
}

export const Icon = ({ name }: { name: IconName }): JSX.Element => (
  <svg {...ICON_LOOK} aria-hidden="true">
    <path d={ICONS[name]} />
  </svg>
);

interface SignProps {
  onClick: () => void;
  class?: string;
  icon: IconName;
  label: string;
}

/** A button of the row under the board whose picture needs no word. */
export const Sign = ({ icon, label, ...attributes }: SignProps): JSX.Element => (
  <button type="button" class="sign" aria-label={label} title={label} {...attributes}>
    <Icon name={icon} />
  </button>
);

interface ToolProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  /** Whether what it opens is showing. */
  open?: boolean;
  children?: ComponentChildren;
}

/** A button of the row under the board: a picture over a word. */
export const Tool = ({ icon, label, onClick, open, children }: ToolProps): JSX.Element => (
  <button type="button" class={`tool ${icon}-tool`} aria-expanded={open} onClick={onClick}>
    <Icon name={icon} />
    <span>{label}</span>
    {children}
  </button>
);
