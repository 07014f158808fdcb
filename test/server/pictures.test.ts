import { expect, test } from "vitest";
import { START } from "../../src/engine/index.ts";
import { verdict } from "../support/client.ts";
import { call, ORIGIN, start } from "./harness.ts";

test("a game's picture is that of its position, and a takeback cannot leave a wrong one cached", async () => {
  const table = await start();
  await table.play("b2-b3");
  const path = `/g/${table.id}.png?ply=1&orientation=black`;
  const first = await call("GET", path);
  const fixed = await call("GET", `/board.png?position=${START.replace(" ", "_")}&move=b2-b3&orientation=black`);
  expect(first.bytes).toEqual(fixed.bytes);
  expect([first, fixed].map(({ headers }) => headers.get("cache-control"))).toEqual([
    "no-cache",
    "public, max-age=31536000, immutable",
  ]);

  const again = () => call("GET", path, { headers: { "if-none-match": first.headers.get("etag") } });
  expect((await again()).status).toBe(304);
  await table.agree("white", "takeback");
  expect((await again()).body.detail).toContain("this game has 0 plies");
  await table.play("d2-d3");
  expect([(await again()).status, (await again()).text === first.text]).toEqual([200, false]);
  await table.as("white", "POST", "/resign");
  expect((await again()).headers.get("cache-control")).toBe("public, max-age=86400");
});

test("a bad position or move is refused by its cause", async () => {
  expect((await call("GET", "/board.svg?position=8/8_w")).body.detail).toContain("eight ranks");
  expect((await call("GET", "/board.svg?move=a1-a3")).body.detail).toContain("range of one");
});

test("a link unfurls with names, state and board, and names stay text", async () => {
  const table = await start({ name: '"><script>$&' });
  await table.play("b2-b3");
  const { text } = await call("GET", `/g/${table.id}`);
  expect(text).toContain('<meta property="og:title" content="&quot;&gt;&lt;script&gt;$&amp; vs René">');
  expect(text).toContain('content="Black to move. Last move: b2-b3"');
  expect(text).toContain(`content="${ORIGIN}/g/${table.id}.png?v=3"`);
  expect(text).not.toContain("<script>$");
});

test("only the embed page may be framed", async () => {
  const { id } = await start();
  const ancestors = async (path) =>
    /frame-ancestors (\S+)/.exec((await call("GET", path)).headers.get("content-security-policy"))[1];
  expect(await Promise.all([`/g/${id}`, `/g/${id}.svg`, `/embed/${id}`].map(ancestors))).toEqual([
    "'none'",
    "'none'",
    "*",
  ]);
});

test("oEmbed is discoverable and respects its limits", async () => {
  const { id } = await start();
  const path = /json\+oembed" href="https:\/\/[^/]+([^"&]+)/.exec((await call("GET", `/g/${id}`)).text)[1];
  expect((await call("GET", path)).body).toMatchObject({
    version: "1.0",
    type: "rich",
    width: 400,
    height: 640,
    thumbnail_width: 480,
  });
  const small = (await call("GET", `${path}&maxwidth=350&maxheight=480`)).body;
  expect([small.width, small.height, small.thumbnail_url]).toEqual([300, 480, undefined]);
  expect(small.html).toContain(`src="${ORIGIN}/embed/${id}" width="300" height="480"`);
  expect(verdict(await call("GET", `${path}&format=xml`))).toBe("501 unsupported_format");
  expect(verdict(await call("GET", `/oembed?url=https://other.example.org/g/${id}`))).toBe("404 not_found");
});

test("a picture shows the glyph of its move", async () => {
  const draw = async (query) => (await call("GET", `/board.svg?move=b2-b3${query}`)).text;
  const pictures = await Promise.all(["", "&glyph=%3F", "&glyph=!!"].map(draw));
  expect(new Set(pictures).size).toBe(3);
});
