import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** A TCP relay on loopback, which can hold, cut and delay what passes between a browser and a site. */
export async function relayTo(origin: string) {
  const lines = new Set<{ isSocket: boolean; held: (() => void)[]; cut(): void }>();
  let holds = "";
  const isHeld = (line) => holds === "all" || (holds === "sockets" && line.isSocket);
  const server = createServer((near) => {
    const far = connect(Number(new URL(origin).port), "127.0.0.1");
    const line = { isSocket: false, held: [], cut: () => [near, far].map((end) => end.destroy()) };
    const pass = (work) => (isHeld(line) ? line.held.push(work) : setTimeout(work, relay.delay));
    lines.add(line);
    near.on("data", (bytes) => (line.isSocket ||= /upgrade: websocket/i.test(String(bytes))));
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on("data", (bytes) => pass(() => to.write(bytes)));
      from.on("close", () => pass(() => to.end())).on("error", () => undefined);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const relay = {
    origin: `http://127.0.0.1:${server.address().port}`,
    /** The milliseconds that each way takes. */
    delay: 0,
    hold(what: "sockets" | "all") {
      holds = what;
    },
    release() {
      holds = "";
      for (const line of lines) for (const work of line.held.splice(0)) work();
    },
    cut() {
      for (const line of lines) line.cut();
    },
  };
  onTestFinished(() => {
    relay.cut();
    server.close();
  });
  return relay;
}
