/** What Cloudflare's Free plan allows in a day. An object is billed as 128 MB, against 13,000 GB-s. */
export const FREE_QUOTAS = {
  workerRequests: 100_000,
  objectRequests: 100_000,
  objectRowsWritten: 100_000,
  objectRowsRead: 5_000_000,
  objectSeconds: 13_000 / 0.128,
  d1RowsWritten: 100_000,
  d1RowsRead: 5_000_000,
};

export type Quota = keyof typeof FREE_QUOTAS;
export type Usage = Record<Quota, number>;

export const QUOTAS = Object.keys(FREE_QUOTAS) as Quota[];

export const usageOf = (amount: (quota: Quota) => number): Usage =>
  Object.fromEntries(QUOTAS.map((quota) => [quota, amount(quota)])) as Usage;

export interface Reading extends Usage {
  /** Each request that reached the Worker. */
  requests: string[];
  /** The size of the object that last wrote. */
  objectBytes: number;
  /** The server's clock. */
  now: number;
}
