// The API's types, with none of its code. This is all that the pages know of the server.
export type { ArchivePage } from "./archive.ts";
export type { Challenge, ChallengePage, ChallengeTerms } from "./challenge.ts";
export type {
  ChannelHealth,
  ChannelKind,
  ChannelViews,
  Failure,
  PlayerPushView,
  PushPayload,
  PushTarget,
  PushView,
  WebhookFormat,
  WebhookRequest,
} from "./channels.ts";
export type { Delivery } from "./delivery.ts";
export type { Link } from "./fields.ts";
export type { Game } from "./game.ts";
export type { Json } from "./json.ts";
export type { Opponent, Score } from "./opponent.ts";
export type { MyGame, MyGames, PlayerLink, PlayerView, TakenIn, WaitingGame } from "./player.ts";
export type { ProblemBody } from "./problem.ts";
export type { AnswerOf, BodyOf, ParamsOf, RequestOf, Route, RouteWith } from "./routes/index.ts";
export type { Created, Joined, LiveMessage, Message, SeatLink, SeatView } from "./seat.ts";
export type { Entrant, Tournament, TournamentHead, TournamentTerms } from "./tournament.ts";
