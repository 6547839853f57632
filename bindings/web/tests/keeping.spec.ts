/** Nothing is lost. */

import { expect } from "@playwright/test";

import { test, Tilesh } from "./page";

const WORK = "load 1 2 3/4 0 5/7 8 6; slide RD; mark end; undo 2";
/** As release 1552777 stored it. */
const FIRST_FORMAT = {
  saved: "tilesh session 2\nstep 0 load 3x3:1,2,3,4,0,5,7,8,6 ordered\nstep 1 moves R\ncurrent 1\nend\n",
  solution: "D",
};

test("Stop ends a search, and keeps the session and its files", async ({ tilesh, page }) => {
  await tilesh.type("set notation counts; scramble --size 8x8 --seed 1; save kept.txt; solve rows");
  await tilesh.start("step; solve ida; echo never");
  await expect(page.locator("#progress")).toContainText("no solution under");
  const [board, status] = [await tilesh.tiles.allTextContents(), await tilesh.status.textContent()];
  await page.getByRole("combobox", { name: "Puzzle" }).selectOption("8-puzzle");
  await expect(page.locator("#progress")).toContainText("1 waiting");
  await tilesh.click("Stop");
  await expect(tilesh.result).toContainText(/Stopped.*have not been run/);
  await expect(page.locator("#puzzle option:checked")).toHaveText("8x8");
  await tilesh.type("step; undo");
  expect([await tilesh.tiles.allTextContents(), await tilesh.status.textContent()]).toEqual([board, status]);
  expect(await tilesh.type("set")).toContain("counts");
  expect(await tilesh.type("load kept.txt")).toContain("8x8");
});

test("offline, the page opens, and Stop keeps the board of `solve BOARD`", async ({ tilesh, page, context }) => {
  const board = "14 5 9 2 18 8 23 19 12 17 15 0 10 20 4 6 11 21 1 7 24 3 16 22 13 --goal blank-first";
  await page.evaluate(() => navigator.serviceWorker.ready);
  await context.setOffline(true);
  await tilesh.reload();
  await tilesh.start(`solve ida:manhattan ${board}`);
  await tilesh.click("Stop");
  expect(await tilesh.board()).toMatch(/^14 5 9 2 18 /);
  await tilesh.click("Hint");
  await expect(page.locator(".suggested")).toHaveCount(1);
});

test("a reload keeps the board, the history and the solution", async ({ tilesh }) => {
  await tilesh.type("load 2 8 3/1 0 4/7 6 5 --goal spiral; mark start; solve; step");
  await tilesh.reload();
  expect(await tilesh.board()).toBe("2 _ 3 1 8 4 7 6 5");
  await expect(tilesh.status).toHaveText("3 moves to go");
  await tilesh.click("Back");
  await expect(tilesh.status).toHaveText("4 moves to go");
  expect(await tilesh.type("goto start; solve")).toContain("ULDR");
});

test("after a link or a saved session, there is a way back", async ({ tilesh, page }) => {
  await tilesh.type(WORK);
  await tilesh.open("./#board=1,2,0,3");
  await expect(tilesh.tiles).toHaveCount(4);
  await tilesh.click("Back to the earlier session");
  await tilesh.openFile("other.txt", FIRST_FORMAT.saved);
  await tilesh.reload();
  await tilesh.click("Earlier sessions and files");
  await page.getByRole("listitem").filter({ hasText: "3x3, step 1" }).getByRole("button").click();
  await tilesh.type("goto end");
  await expect(tilesh.status).toHaveText("Solved");
});

test("two tabs each keep their own session, even once one is closed", async ({ tilesh, page, context }) => {
  await tilesh.type("new 2x2");
  const other = new Tilesh(await context.newPage());
  await other.open();
  await other.type("undo; new 3x2");
  await tilesh.type("slide U");
  for (const tab of [tilesh, other]) await tab.reload();
  expect([await tilesh.board(), await other.board()]).toEqual(["1 _ 3 2", "1 2 3 4 5 _"]);
  await other.page.close();
  await tilesh.click("Earlier sessions and files");
  await expect(page.locator("#kept-sessions")).toContainText("3x2");
});

test("later visits go on with one session, and do not crowd out the others", async ({ tilesh, page }) => {
  for (let visit = 0; visit < 3; visit++) {
    await page.evaluate(() => {
      sessionStorage.clear();
    });
    await tilesh.reload();
    await tilesh.click("Scramble");
  }
  await tilesh.click("Earlier sessions and files");
  await expect(page.locator("#kept-sessions")).toHaveText("None yet.");
});

test("Esc while the page starts loses nothing", async ({ tilesh, page }) => {
  await tilesh.type(WORK);
  await page.addInitScript(() => {
    const press = () => document.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
    const timer = setInterval(press, 1);
    setTimeout(clearInterval, 1000, timer);
  });
  await tilesh.reload();
  expect(await tilesh.board()).toBe("1 2 3 4 _ 5 7 8 6");
});

test("a stored session of the first format opens, and a damaged one is kept", async ({ tilesh, page }) => {
  const startWith = async (text: string) => {
    await page.evaluate((text) => {
      for (const store of [localStorage, sessionStorage]) store.clear();
      localStorage.setItem("tilesh.session", text);
    }, text);
    await tilesh.reload();
  };
  await startWith(JSON.stringify(FIRST_FORMAT));
  await expect(tilesh.status).toHaveText("1 move to go");

  await startWith(JSON.stringify({ saved: "tilesh session 9\nprecious" }));
  await expect(tilesh.result).toContainText("could not be read");
  await tilesh.type("scramble");
  await tilesh.reload();
  await tilesh.click("Earlier sessions and files");
  expect(await tilesh.download(page.locator("#kept-sessions a"))).toContain("precious");
});

test("a saved session is downloaded, and opens again under any name", async ({ tilesh, page }) => {
  await tilesh.type("new 3x2; slide LU");
  const saved = await tilesh.download(page.locator("#save"));
  await tilesh.type("new 4x4");
  await tilesh.openFile('--my "lesson"; new 5x5.txt', saved);
  await expect(tilesh.tiles).toHaveCount(6);
  await tilesh.type("undo 2");
  await expect(tilesh.status).toHaveText("Solved");
});

test("every picture can still be downloaded after a reload", async ({ tilesh, page }) => {
  await tilesh.click("Picture");
  const picture = await tilesh.download(tilesh.result.getByRole("link"));
  for (const name of ["Scramble", "Picture"]) await tilesh.click(name);
  await tilesh.reload();
  await tilesh.click("Earlier sessions and files");
  await expect(page.locator("#kept-files a")).toHaveCount(2);
  expect(await tilesh.download(page.locator("#kept-files a").last())).toBe(picture);
});

test("pictures, trees and plots appear in place", async ({ tilesh }) => {
  const plot = "compare astar:manhattan --distance 2..6:2 --count 3 --plot plot.svg";
  for (const command of ["export board.svg", "replay", "trace astar --tree tree.svg", plot]) {
    await tilesh.type(command);
    await expect(tilesh.lastEntry.getByRole("link").last()).toHaveAttribute("download", /\.svg$/);
    const picture = tilesh.lastEntry.getByRole("img");
    await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(100);
  }
});
