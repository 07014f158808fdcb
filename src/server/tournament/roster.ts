// The people of a tournament: their name in each edition, and which of them are one person.

import { refuse } from "../problem.ts";
import { editionOf, type Reading, ROSTER, rosterOf, type StoredEntrant, type TournamentTransaction } from "./state.ts";

export const nameIn = ({ name, renames, isNameless }: StoredEntrant, edition: number): string =>
  isNameless ? "" : (renames?.findLast(({ from }) => from <= edition)?.name ?? name);

export const requireEntrant = (reading: Reading, id: string): StoredEntrant =>
  rosterOf(reading).find((entrant) => entrant.id === id) ?? refuse("not_found");

/** Lets `change` edit these entrants in place. */
export function changeEntrants(
  tx: TournamentTransaction,
  ids: readonly string[],
  change: (entrant: StoredEntrant) => void,
): void {
  const roster = rosterOf(tx);
  for (const entrant of roster) if (ids.includes(entrant.id)) change(entrant);
  tx.documents.write(ROSTER, roster);
}

/** Entrants whose players have merged are one person. This gives, for each entrant's id, that of the first of them. */
export function firstSelves(roster: readonly StoredEntrant[]): Map<string, string> {
  const byPlayer = new Map<string, string>();
  for (const { id, player } of roster) if (player && !byPlayer.has(player)) byPlayer.set(player, id);
  return new Map(roster.map(({ id, player, sameAs }) => [id, sameAs ?? byPlayer.get(player ?? "") ?? id]));
}

/** The ids of all the entrants who are the same person as this one, with its own. */
export function selvesOf(reading: Reading, id: string): string[] {
  const first = firstSelves(rosterOf(reading));
  return [...first.keys()].filter((other) => first.get(other) === first.get(id));
}

const folded = (name: string): string => name.normalize("NFKC").trim().toLowerCase();

/** Gives an entrant a name from this edition on. One that another entrant has there gets a number: "Léa (2)". */
export function giveName(tx: TournamentTransaction, id: string, number: number, wanted: string): void {
  const { entrants } = editionOf(tx, number);
  const others = rosterOf(tx).filter((other) => other.id !== id && entrants.includes(other.id));
  const taken = new Set(others.map((other) => folded(nameIn(other, number))));
  let name = wanted;
  for (let count = 2; wanted && taken.has(folded(name)); count++) name = `${wanted} (${count})`;
  changeEntrants(tx, [id], (entrant) => {
    if (entrant.isNameless) return;
    entrant.numberedIn = name === wanted ? undefined : number;
    entrant.renames = entrant.renames?.filter(({ from }) => from < number);
    if (nameIn(entrant, number) !== name) entrant.renames = [...(entrant.renames ?? []), { from: number, name }];
  });
}

export function eraseName(tx: TournamentTransaction, id: string): void {
  requireEntrant(tx, id);
  changeEntrants(tx, selvesOf(tx, id), (entrant) =>
    Object.assign(entrant, { name: "", renames: undefined, numberedIn: undefined, isNameless: true }),
  );
}
