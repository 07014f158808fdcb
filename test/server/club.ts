import { call } from "./harness.ts";
import { DAILY, newPlayer } from "./people.ts";
import { settle } from "./whole-site.ts";

/** A tournament with so many entrants, called Ann, Bo, Cy and so on. */
export async function club(count, terms = {}) {
  const organiser = await newPlayer("Olga");
  const created = await call("POST", "/api/tournaments", {
    token: organiser.key,
    body: { name: "Club", ...DAILY, ...terms },
  });
  const { id } = created.body.tournament;
  const as = (player, method, path, body?, headers?) =>
    call(method, `/api/tournaments/${id}${path}`, { token: player?.key, body, headers });
  const entrants = [];
  const made = {
    id,
    organiser,
    entrants,
    as,
    read: async (query = "") => (await as(undefined, "GET", query)).body,
    start: () => as(organiser, "POST", "/start"),
    async enter(player, body = {}) {
      const answer = await as(player, "POST", "/entrants", body);
      player.entrant = answer.body.entrant?.id;
      return answer;
    },
    /** The loser resigns the games in progress between two entrants, after a move each. */
    async beat(winner, loser) {
      for (const { id: game, white, black, result } of (await made.read()).groups.flatMap(({ games }) => games)) {
        if (result || [white, black].sort().join() !== [winner.entrant, loser.entrant].sort().join()) continue;
        const play = async (player, path, body?) =>
          call("POST", `/api/games/${game}${path}`, {
            token: (await player.games(`?game=${game}`))[0].seat.token,
            body,
          });
        const sides = white === winner.entrant ? [winner, loser] : [loser, winner];
        for (const [ply, move] of ["b2-b3", "a7-a6"].entries()) await play(sides[ply], "/moves", { move, ply });
        await play(loser, "/resign");
      }
      await settle();
    },
    async table() {
      const { entrants: named, groups } = await made.read();
      return groups[0].standings.map(
        ({ entrant, points }) => `${named.find((one) => one.id === entrant).name} ${points}`,
      );
    },
  };
  for (let index = 0; index < count; index++) {
    entrants.push(await newPlayer(["Ann", "Bo", "Cy"][index] ?? `Player ${index}`));
    await made.enter(entrants[index]);
  }
  return made;
}
