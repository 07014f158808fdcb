/** Asks the WordPress page around this frame for something, and says whether there seems to be one. */
export function tellWordPress(message: "height" | "link", value: number | string): boolean {
  const secret = /#\?secret=(\w+)/.exec(location.hash)?.[1];
  if (secret) parent.postMessage({ message, value, secret }, "*");
  return !!secret;
}
