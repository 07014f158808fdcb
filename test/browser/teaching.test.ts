import { readFileSync } from "node:fs";
import { expect } from "vitest";
import puzzles from "../../public/puzzles.json";
import { search } from "../../src/computer/index.ts";
import { formatMove, legalMoves, lineFrom, outcomeAt, parseRecords, replay, START } from "../../src/engine/index.ts";
import { RULE_LESSONS, TIP_LESSONS } from "../../src/web/teaching/lessons.ts";
import { SHORT_GAME } from "../support/client.ts";
import { button, cell, chooseLanguage, enter, newGame, PHONE, sees, site, test, visitor } from "./visitor.ts";

test("an invited newcomer takes the lessons, has wrong tries explained, and is led back", async () => {
  const table = await site.create();
  const page = await visitor(PHONE, `${site.origin}/g/${table.id}#invite=${table.invite}`);
  await page.getByLabel("Your name").fill("Ada");
  await page.getByRole("contentinfo").getByText("Rules").tap();
  await page.getByRole("banner").getByText("Learn").tap();
  await page.getByText("Back to your game").tap();
  await page.getByText("New to Gounki?").tap();
  await enter(page, "d3-d4", { touch: true });
  await sees(page, "A round moves diagonally forward.");
  await enter(page, "d3-c4", { touch: true });
  await sees(page, "d3-c4 is legal, but");
  await sees(page, "A round steps diagonally forward.");
  await cell(page, "d3").tap();
  await page.getByText("d3-c4 is legal, but").waitFor({ state: "detached" });
  await button(page, "Cancel").tap();
  for (const lesson of RULE_LESSONS) {
    if (lesson.solution === "b3xb5") {
      await enter(page, "b3-a4", { touch: true });
      await sees(page, "Yes, the way goes through a4");
      await cell(page, "b5").tap();
    } else await enter(page, lesson.solution, { touch: true });
    if (lesson !== RULE_LESSONS.at(-1)) await button(page, "Next lesson").tap();
  }
  await page.getByText("Back to your game").tap();
  await button(page, "Join the game").tap();
  await sees(page, "Ada (you)");
});

test("the lessons on playing well accept any right answer, and stay ticked", async () => {
  const page = await visitor(PHONE, `${site.origin}/learn#lesson=${RULE_LESSONS.length + 1}`);
  await enter(page, "a5-a6", { touch: true });
  await sees(page, "The square needs four turns.");
  for (const [index, { solution }] of TIP_LESSONS.entries()) {
    if (index > 0) await button(page, "Next lesson").tap();
    await enter(page, index === 0 ? "d3-b5" : solution, { touch: true });
  }
  await sees(page, "Now try it all in a game.");
  await page.reload();
  const course = page.getByRole("region", { name: "Playing well" });
  await expect.poll(() => course.getByRole("button").allTextContents()).toEqual(["1✓", "2✓", "3✓", "4✓", "5✓"]);
});

test("a newcomer gets an easy puzzle, fetches one set of them, and can choose a theme", async () => {
  const page = await visitor(PHONE);
  const fetched = [];
  page.on("request", (request) => request.url().includes("puzzle-sets") && fetched.push(request.url()));
  await page.goto(`${site.origin}/puzzles`);
  await sees(page, "Difficulty 1 of 5");
  await cell(page, "d2").waitFor();
  expect(fetched).toHaveLength(2);
  await button(page, "Puzzles by theme").tap();
  await button(page, /^Defence/).tap();
  await sees(page, "find the only move that does not lose");
  const { position, moves } = puzzles[Number(/n=(\d+)/.exec(page.url())[1]) - 1];
  await enter(page, parseRecords(`[Position "${position}"] ${moves}`)[0].root.children[0].text, { touch: true });
  await sees(page, "✓ Solved");
});

test("a puzzle refutes a wrong move on the board, and accepts a second way to win", async () => {
  const index = puzzles.findIndex(({ moves }) => moves.includes("("));
  const [{ root }] = parseRecords(`[Position "${puzzles[index].position}"] ${puzzles[index].moves}`);
  const page = await visitor({ locale: "fr" }, `${site.origin}/puzzles#n=${index + 1}`);
  await enter(
    page,
    formatMove(
      root.position,
      legalMoves(root.position).find((move) => move !== root.children[0].move),
    ),
  );
  await sees(page, "échoue sur");
  await expect.poll(() => page.locator(".moves button").count()).toBe(2);
  await button(page, "Réessayer").click();
  await enter(page, root.children[0].text);
  await chooseLanguage(page, "English");
  await sees(page, "Right. Go on.");
  for (let node = root.children[0].children[0].children.at(-1); node; node = node.children[0]?.children.at(-1)) {
    await enter(page, node.text);
  }
  await sees(page, "Solved: 1 of");
  await sees(page, "✓ Solved");
  await button(page, "Puzzles by theme").click();
  await button(page, new RegExp(`^All themes\\s*1 of ${puzzles.length}`)).waitFor();
});

test("a game against the lowest level, with a hint, an undo, a reload and its record", async () => {
  const page = await visitor({}, site.origin);
  const loaded = [];
  page.on("worker", (worker) => loaded.push(worker.url()));
  await newGame(page, "The computer");
  await page.getByText("Or practise").click();
  const history = async () =>
    (await page.locator(".moves button").allTextContents()).map((text) => text.replace(/^\d+\.+ /, ""));
  const plies = (count) => expect.poll(async () => (await history()).length).toBe(count);
  await sees(page, "Your turn");
  expect(loaded).toEqual([]);
  await button(page, "Hint").click();
  await enter(page, (await page.getByText(/^Try /).textContent()).slice(4));
  await plies(2);
  await page.reload();
  await plies(2);
  await button(page, "Undo").click();
  await plies(0);

  // The game is taken up near its end, as the first release stored it.
  const nearlyWon = { color: "white", level: 1, moves: SHORT_GAME.slice(0, 10) };
  await page.evaluate((game) => localStorage.setItem("gounki.practice", JSON.stringify(game)), nearlyWon);
  await page.reload();
  await plies(10);
  for (
    let node = replay(START, nearlyWon.moves).at(-1);
    !outcomeAt(node);
    node = replay(START, await history()).at(-1)
  ) {
    await enter(page, formatMove(node.position, search(node.position, { nodes: 20_000 }).move));
    await page.getByRole("heading", { name: /Your turn|wins|Draw/ }).waitFor();
  }
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Download the record").click()]);
  const [record] = parseRecords(readFileSync(await file.path(), "utf8"));
  expect([record.tags.Black, lineFrom(record.root).length - 1]).toEqual([
    "Computer, level 1",
    (await history()).length,
  ]);
  await button(page, "Try level 2").click();
  await plies(0);
  expect(await page.getByLabel("Level").inputValue()).toBe("2");
});

test("two tabs share the game against the computer, and the puzzles solved", async () => {
  const first = await visitor({}, `${site.origin}/play`);
  const second = await first.context().newPage();
  await second.goto(`${site.origin}/play`);
  await sees(second, "Your turn");
  await enter(first, "b2-b3");
  const moves = (page) => page.locator(".moves button").allTextContents();
  await expect.poll(() => moves(second)).toHaveLength(2);
  await second.getByLabel("Level").selectOption("3");
  await expect.poll(() => first.getByLabel("Level").inputValue()).toBe("3");
  await expect.poll(async () => `${await moves(first)}` === `${await moves(second)}`).toBe(true);
  expect(await moves(first)).toHaveLength(2);

  const tabs = [first, second];
  await Promise.all(tabs.map((page, index) => page.goto(`${site.origin}/puzzles#n=${index + 1}`)));
  for (const [index, page] of tabs.entries()) {
    const [{ root }] = parseRecords(`[Position "${puzzles[index].position}"] ${puzzles[index].moves}`);
    for (const { ply, text } of lineFrom(root)) if (ply % 2 === 1) await enter(page, text);
    for (const tab of tabs) await sees(tab, new RegExp(`\\b${index + 1} of ${puzzles.length}`));
  }
});

test("a finished game is reviewed; one in progress gets no computer", async () => {
  const table = await site.start();
  await table.play(...SHORT_GAME.slice(0, 10));
  const page = await visitor({}, `${site.origin}/analysis#game=${table.id}`);
  await sees(page, "The computer stays out of a game in progress");
  await table.play(...SHORT_GAME.slice(10));
  await page.goto(`${site.origin}/analysis#game=${table.id}&ply=10`);
  await page.getByLabel("Computer evaluation").check();
  await sees(page, /White wins in \d/);
  await button(page, "Review the game").click();
  await button(page, /^\d (mistake|blunder)s?$/)
    .last()
    .click();
  await sees(page, /It lets White (get out|win)/);
  expect(await page.getByLabel("Comment on this move").isVisible()).toBe(false);
  await button(page, /was better/).click();
  await page.getByText("Comment and edit").click();
  await button(page, "Make this the main line").waitFor();
});

test("a review opens on its grades, and a mistake is tried again until a good move is found", async () => {
  const record = '[Position "8/8/8/S7/8/3(RR)3s/8/8 w"] 1. a5-a6 h3-h2 2. a6-a7 h2-h1 3. a7-a8 h1-OUT';
  const page = await visitor(PHONE, `${site.origin}/analysis#${new URLSearchParams({ record, review: "1" })}`);
  await button(page, "1. a5-a6??").tap();
  await sees(page, "It lets Black get out in 3.");
  await page.locator("line.green").first().waitFor({ state: "attached" });
  await button(page, "Learn from your mistakes").tap();
  await sees(page, "Exercise 1 of 1");
  await enter(page, "d3-e4", { touch: true });
  await sees(page, "d3-e4 is not good enough.");
  await page.locator(".retry .verdict button").nth(1).tap();
  await button(page, "Try again").tap();
  // The review is kept, so neither of these needs the computer.
  await page.route("**/widget-computer.js*", (route) => route.abort());
  await page.reload();
  await sees(page, "Exercise 1 of 1");
  await page.goBack();
  await button(page, "Learn from your mistakes").waitFor();
  await page.unrouteAll();
  await button(page, "Learn from your mistakes").tap();
  await enter(page, "d3-f5", { touch: true });
  await sees(page, "Yes, d3-f5 is good.");
  await button(page, "Back to the review").tap();
  expect(await page.locator('.moves [data-grade="good"]').count()).toBe(5);
  expect(decodeURIComponent(page.url())).not.toMatch(/f5|\$4/);
});

test("a line of the coach's is stepped through to its end, as a variation of a game that stays unfinished", async () => {
  const record = "b2-b3 c8-b7+ b1-a2+ a7-b7+ g2-h3 b7-d5 a2*b3+,c4 d5-d4";
  const page = await visitor(PHONE, `${site.origin}/analysis#${new URLSearchParams({ record, review: "1" })}`);
  await button(page, /^4\. a2\*b3\+,c4\?/).tap();
  expect((await page.locator(".board").boundingBox()).y).toBeGreaterThanOrEqual(0);
  const turns = Number(/get out in (\d+)/.exec(await page.locator(".verdict").innerText())[1]);
  const line = page.locator(".verdict p + p button");
  expect(await line.count()).toBe(2 * turns);
  await line.first().tap();
  for (let ply = 1; ply < 2 * turns; ply++) await button(page, "Next move").tap();
  expect(await page.locator('.verdict [aria-current="true"]').innerText()).toMatch(/OUT$/);
  await page.waitForURL(/OUT/);
  const [{ root, result }] = parseRecords(new URLSearchParams(new URL(page.url()).hash.slice(1)).get("record"));
  expect([lineFrom(root).length - 1, result]).toEqual([8, null]);
});

test("a record is opened, varied, and shared as an address that brings it all back", async () => {
  const page = await visitor({}, `${site.origin}/analysis`);
  await button(page, "Open a record").click();
  await page.getByLabel("Paste a record").fill("1. b2-b3 a7-a6\n2. b3-b5");
  await button(page, "Read").click();
  await sees(page, "Line 2, b3-b5: each square");
  await page.getByLabel("Or choose a file").setInputFiles("test/vectors/records/windows-utf16.pgn");
  await sees(page, "wins");
  await button(page, "First position").click();
  await enter(page, "h2-h3");
  await page.getByLabel("Comment on this move").fill("new & <untried>");
  await button(page, "Share").click();

  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.goto(`${site.origin}/analysis`);
  await button(page, "Open a record").click();
  await page.getByLabel("Paste a record").fill(link);
  await button(page, "Read").click();
  await sees(page, "new & <untried>");

  const friend = await visitor({}, link);
  await sees(friend, "new & <untried>");
  expect(await friend.locator(".moves [aria-current]").textContent()).toBe("1. h2-h3");
  await friend.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["1. f2-f3 *\n1. d2-d3 *"], "two.pgn"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await button(friend, /^2\. White vs Black/).click();
  await button(friend, "1. d2-d3").waitFor();
});

test("an edited position starts a game by link", async () => {
  const page = await visitor(PHONE, `${site.origin}/analysis`);
  await button(page, "Edit the position").tap();
  const dialog = page.getByRole("dialog");
  await button(dialog, "Clear the board").tap();
  await cell(dialog, "c3").tap();
  await button(dialog, "Use this position").tap();
  await sees(dialog, "Each side needs at least one piece");
  await button(dialog, "Black, 2 squares").tap();
  await cell(dialog, "f7").tap();
  await button(dialog, "Use this position").tap();
  await page.getByText("Play a friend from here").tap();
  await newGame(page);
  await button(page, "Play a friend").tap();
  await page.waitForURL("**/g/*");
  expect((await site.call("GET", `/api/games/${page.url().slice(-16)}`)).body.start).toBe("8/5(ss)2/8/8/8/2R5/8/8 w");
});

test("Undo and Back each bring back an analysis that a new position replaced", async () => {
  const page = await visitor({}, `${site.origin}/analysis`);
  await enter(page, "b2-b3");
  await page.getByLabel("Comment on this move").fill("Quiet");
  await page.waitForURL(/Quiet/);
  for (const goBack of [() => button(page, "Undo the change").click(), () => page.evaluate(() => history.back())]) {
    await button(page, "Edit the position").click();
    await button(page, "Use this position").click();
    await button(page, "1. b2-b3").waitFor({ state: "detached" });
    await goBack();
    await button(page, "1. b2-b3").waitFor();
    expect(await page.getByLabel("Comment on this move").inputValue()).toBe("Quiet");
  }
});

test("two players at one device undo, reload, look back, finish and review", async () => {
  const page = await visitor(PHONE, site.origin);
  await newGame(page, "Two on this device");
  await button(page, "Go to the board").tap();
  await enter(page, "h2-h3", { touch: true });
  await sees(page, "Black to move");
  await button(page, "Undo").tap();
  for (const move of SHORT_GAME.slice(0, -1)) await enter(page, move, { touch: true });
  await page.reload();
  await button(page, "Previous move").tap();
  await sees(page, "An earlier position");
  await button(page, "Back to the game").tap();
  await enter(page, SHORT_GAME.at(-1), { touch: true });
  await sees(page, "White wins by getting out");
  await page.getByText("Review the game").tap();
  await sees(page, /\d (mistake|blunder)/);
  // What lies below the review moves as it ends.
  await page.getByRole("progressbar").waitFor({ state: "detached" });
  await page.getByText("Comment and edit").tap();
  await button(page, "Delete from here").tap();
  await sees(page, "White to move");
  await button(page, "Undo the change").tap();
  await chooseLanguage(page, "Français");
  await sees(page, "Les Blancs gagnent en sortant");
  await sees(page, /\d (erreur|gaffe)/);
  await page.getByRole("grid", { name: "Plateau de Gounki" }).waitFor();
});

test("the computer's line after an unfinished game is a variation", async () => {
  const record = "b2-b3 c8-b7+ b1-a2+ a7-b7+ g2-h3 b7-d5 a2*b3+,c4 d5-d4";
  const page = await visitor({}, `${site.origin}/analysis#${new URLSearchParams({ record, review: "1" })}`);
  await page.getByLabel("Computer evaluation").check();
  await page.locator(".evaluation button").last().click();
  await expect.poll(() => new URLSearchParams(new URL(page.url()).hash.slice(1)).get("branch")).toBe("8.1");
  const written = new URLSearchParams(new URL(page.url()).hash.slice(1)).get("record");
  expect(written.replace(/\([^)]*\)/s, "").trim()).toMatch(/d5-d4\s+\*$/);
});

test("a wrong try that wins a turn later is said to win", async () => {
  const page = await visitor({}, `${site.origin}/puzzles#n=639`);
  await enter(page, "g3xf2");
  await sees(page, "g3xf2 wins too, but there is a quicker way.");
});

test("by keyboard, Deploy keeps the focus, and the arrows reach the exit strip", async () => {
  const position = "7s/3(RS)4/8/8/8/8/8/8 w";
  const page = await visitor({}, `${site.origin}/analysis#${new URLSearchParams({ position })}`);
  await cell(page, "d7").press("Enter");
  await button(page, "Deploy").press("Enter");
  expect(await page.locator(":focus").textContent()).toBe("Deploy");
  await cell(page, "d8").press("Enter");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await sees(page, "White wins");
});
