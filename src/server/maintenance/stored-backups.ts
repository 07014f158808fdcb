// How the site's own backups lie in KV. Each is a run of gzipped chunks, one page a line, and then a manifest.

import { gzipSync } from "node:zlib";
import type { StoredBackup } from "../../api/backup.ts";

/** It is written last, so a backup that has one is whole. */
export type Manifest = Pick<StoredBackup, "id" | "chunks" | "bytes"> & { finishedAt: number };

const MANIFEST = "manifest/";
const CHUNK = "chunk/";

const chunkKey = (id: number, number: number): string => `${CHUNK}${id}/${number}`;

/** Gives the size as stored. */
export async function saveChunk(store: KVNamespace, id: number, number: number, lines: string[]): Promise<number> {
  const bytes = gzipSync(lines.join("\n"));
  await store.put(chunkKey(id, number), bytes);
  return bytes.length;
}

export const findChunk = (store: KVNamespace, id: number, number: number): Promise<ArrayBuffer | null> =>
  store.get(chunkKey(id, number), "arrayBuffer");

/** It is kept as metadata, so that one listing reads them all. */
export const saveManifest = (store: KVNamespace, manifest: Manifest): Promise<void> =>
  store.put(MANIFEST + manifest.id, "", { metadata: manifest });

async function listKeys(store: KVNamespace, prefix: string, cursor?: string): Promise<KVNamespaceListKey<Manifest>[]> {
  const page = await store.list<Manifest>({ prefix, cursor });
  return page.list_complete ? page.keys : [...page.keys, ...(await listKeys(store, prefix, page.cursor))];
}

/** The whole backups, latest first. */
export const listManifests = async (store: KVNamespace): Promise<Manifest[]> =>
  (await listKeys(store, MANIFEST)).map(({ metadata }) => metadata!).sort((one, other) => other.id - one.id);

/** The keys of all that is not part of the `kept` backups. Manifests come first, so that none outlives its chunks. */
export async function keysBesides(store: KVNamespace, kept: Manifest[]): Promise<string[]> {
  const keys = [...(await listKeys(store, MANIFEST)), ...(await listKeys(store, CHUNK))].map(({ name }) => name);
  return keys.filter((key) => !kept.some(({ id }) => key.split("/")[1] === String(id)));
}
