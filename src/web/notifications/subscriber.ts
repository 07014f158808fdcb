// Whoever a set of channels belongs to: a player, or a tournament, whose webhook has the same routes under its own path.

import type { AnswerOf, BodyOf, ChannelViews, PlayerView, PushView } from "../../api/index.ts";
import type { ChannelRoute, RouteOf } from "../../api/routes/channels.ts";
import { SECOND } from "../../game/limits.ts";
import { api } from "../data/api.ts";
import { playerKey } from "../data/identity.ts";
import { changePlayer, playerView, readPlayer, withKey } from "../data/player.ts";

type PlayerRoute<Route extends ChannelRoute> = RouteOf<"player", Route>;

export interface Subscriber {
  /** A player's `push` is this device's alone, so that a card's buttons touch no other. */
  channels: ChannelViews & { canEmail: boolean };
  /** A player's other devices that get pushes. */
  otherDevices: PushView[];
  /** The route that takes a rotated push subscription. */
  pushRenewal(): string;
  /** Once it has resolved, the page shows the change. */
  change<Route extends ChannelRoute>(
    route: Route,
    request?: { body?: BodyOf<PlayerRoute<Route>>; query?: { device: string } },
  ): Promise<AnswerOf<PlayerRoute<Route>>>;
}

/** How one kind of subscriber is reached. */
interface Reach {
  path: string;
  request(send: (credentials: object) => Promise<unknown>): Promise<unknown>;
  /** Makes a request that answers with the subscriber, and shows them. */
  show(send: (credentials: object) => Promise<never>): Promise<void>;
  refresh(): Promise<void>;
}

/** These answer with a secret that is shown only once, and not with the subscriber. */
const SECRET_ROUTES: ChannelRoute[] = ["PUT /webhook", "PUT /email"];

const SENDS_SOMETHING = /^(PUT|PATCH) |\/(test|enable|resend)$/;
/** Together these outlast one attempt. */
const LOOKS_AFTER = [1, 4, 12].map((seconds) => seconds * SECOND);
let looks: ReturnType<typeof setTimeout>[] = [];

/** Asks how a delivery went, since the answer to a change comes before that is known. */
function watchDelivery(refresh: Reach["refresh"]): void {
  looks.forEach(clearTimeout);
  looks = LOOKS_AFTER.map((delay) => setTimeout(() => refresh().catch(() => undefined), delay));
}

export const changeBy =
  ({ path, request, show, refresh }: Reach): Subscriber["change"] =>
  async (route, details) => {
    let answer!: never;
    async function send(credentials: object): Promise<never> {
      answer = await api(route.replace(" ", ` ${path}`) as never, { ...credentials, ...details } as never);
      return answer;
    }
    // The secret must outlive a refresh that fails.
    if (SECRET_ROUTES.includes(route)) await request(send).then(() => refresh().catch(() => undefined));
    else await show(send);
    if (SENDS_SOMETHING.test(route)) watchDelivery(refresh);
    return answer;
  };

const changeOfPlayer = changeBy({
  path: "/api/me",
  request: (send) => withKey(playerKey() ?? "", send),
  show: changePlayer,
  refresh: readPlayer,
});

/** `device` is this browser, among the player's. */
export const playerAsSubscriber = (player: PlayerView, device: PushView | undefined): Subscriber => ({
  channels: { ...player, push: device ?? null },
  otherDevices: player.push?.devices.filter(({ fingerprint }) => fingerprint !== device?.fingerprint) ?? [],
  pushRenewal: () => playerView.get()?.push?.renewal ?? "",
  change(route, request) {
    const query = device && route.includes("/push") && !request?.body ? { device: device.fingerprint } : undefined;
    return changeOfPlayer(route, { query, ...request });
  },
});
