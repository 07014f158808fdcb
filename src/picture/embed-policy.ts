/**
 * What a framed board may load. It names the site, since in a sandboxed frame some builds of Safari match nothing
 * with 'self'. The computer's worker starts from a blob there.
 */
export const embedPolicy = (origin: string): string =>
  `script-src ${origin}; style-src ${origin}; connect-src ${origin} ${origin.replace("http", "ws")}; worker-src ${origin} blob:`;
