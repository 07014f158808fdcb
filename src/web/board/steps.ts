import type { Step } from "./cursor.ts";

export const STEP_SIGNS: Record<Step, string> = { first: "«", previous: "‹", next: "›", last: "»" };

/** The step that a key asks for. With Alt or Meta, the arrows are the browser's Back and Forward. */
export function stepOfKey({ key, altKey, metaKey }: KeyboardEvent): Step | undefined {
  if (altKey || metaKey) return undefined;
  if (key === "ArrowLeft") return "previous";
  return key === "ArrowRight" ? "next" : undefined;
}
