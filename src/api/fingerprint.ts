/** Tells push endpoints apart. These 32 bits (FNV-1a) are far too few to rebuild one. */
export function fingerprintOf(endpoint: string): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(endpoint)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
