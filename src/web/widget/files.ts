// Where the widget finds its other parts. On a site they lie beside widget.js. The package has them all in one module,
// since a bundler would leave loose files behind.

/** The build writes the computer's code into the package. */
declare const COMPUTER_SOURCE: string;
/** On the site it is this address, which the service worker keeps. */
declare const COMPUTER_SCRIPT: string;

/** A bundler takes `new URL("…", import.meta.url)` for a file of its own, so addresses are made from this. */
export const SCRIPT_ADDRESS: string = import.meta.url;

let computer: URL | undefined;

export function computerAddress(): URL {
  computer ??= new URL(
    IS_PACKAGED ? URL.createObjectURL(new Blob([COMPUTER_SOURCE], { type: "text/javascript" })) : COMPUTER_SCRIPT,
    SCRIPT_ADDRESS,
  );
  return computer;
}
