/** Requests from one network are counted together, and it gets so many `shares` of each budget. */
export interface Network {
  name: string;
  shares: number;
}

/** A household may have a whole IPv6 /56. A /48 may be one site's, or a provider's for many households. */
export function networksOf(address: string): Network[] {
  if (!address.includes(":") || address.includes(".")) return [{ name: address, shares: 1 }];
  const [head = [], tail = []] = address.split("::").map((part) => part.split(":").filter(Boolean));
  const zeros = Array<string>(Math.max(8 - head.length - tail.length, 0)).fill("0");
  const digits = [...head, ...zeros, ...tail].map((group) => group.padStart(4, "0")).join("");
  return [
    { name: `${digits.slice(0, 14)}/56`, shares: 1 },
    { name: `${digits.slice(0, 12)}/48`, shares: 2 },
  ];
}
