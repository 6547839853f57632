/** Everything without the prompt, on a small phone. */

import type { Locator, Page } from "@playwright/test";
import { expect } from "@playwright/test";

import { test } from "./page";

const SCREENS = { upright: { width: 360, height: 640 }, sideways: { width: 640, height: 360 } };

/** Playwright has taps, but no swipes. */
async function swipe(page: Page, from: Locator, across: number, down: number): Promise<void> {
  await from.scrollIntoViewIfNeeded();
  const { x = 0, y = 0, width = 0, height = 0 } = (await from.boundingBox()) ?? {};
  const touch = await page.context().newCDPSession(page);
  const at = (share: number) => [{ x: x + width / 2 + share * across, y: y + height / 2 + share * down }];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (const share of [0.5, 1])
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** The names of the things to tap that are under 44 px. The pieces of a puzzle that has letters are left out. */
function tooSmall(page: Page): Promise<string[]> {
  return page.locator("button:not(.turning .tile), select, summary, a, label:has(input)").evaluateAll((all) =>
    all
      .filter((element) => element.checkVisibility())
      .filter(
        (element) => Math.min(element.getBoundingClientRect().width, element.getBoundingClientRect().height) < 43.5,
      )
      .map((element) => element.textContent),
  );
}

for (const [way, viewport] of Object.entries(SCREENS)) {
  test.describe(way, () => {
    test.use({ viewport, hasTouch: true, isMobile: true });

    test("a board is entered by taps, mended, and solved step by step", async ({ tilesh, page }) => {
      await expect(page.locator("#paste")).toBeInViewport({ ratio: 1 });
      await tilesh.click("Enter a board");
      const tiles = page.getByRole("group", { name: "Tiles" });
      for (const name of "2 1 3 gap 4 5 7 8".split(" ")) await tiles.getByRole("button", { name }).tap();
      expect(await tooSmall(page)).toEqual([]);
      await tilesh.click("Done");
      await expect(tilesh.status).toHaveText("Cannot be solved");
      await expect(page.locator("#reason")).toContainText("inversions");
      await expect(page.locator("#reason")).toBeInViewport({ ratio: 1 });
      await page.locator("#repair").tap();
      await tilesh.click("Solve");
      await expect(tilesh.result).toContainText("The shortest solution has");

      await tilesh.open("./#board=1,2,3,0,4,5,7,8,6");
      await tilesh.click("Solve");
      const words = page.locator("#step-words");
      await expect(words).toHaveText("Push 4 and 5 left");
      await tilesh.click("Next");
      await expect(words).toHaveText("Push 6 up");
      await tilesh.click("Back");
      expect(await tilesh.board()).toBe("1 2 3 _ 4 5 7 8 6");
      for (const part of [words, page.locator("#next"), page.locator("#board")])
        await expect(part).toBeInViewport({ ratio: 0.9 });
    });

    test("each button's result is on the screen with the board", async ({ tilesh, page }) => {
      for (const name of ["Hint", "Solve", "Picture", "Copy a link", "Save"]) {
        await tilesh.click(name);
        await expect(tilesh.result).not.toBeEmpty();
        await expect(tilesh.result).toBeInViewport({ ratio: 0.95 });
        await expect(page.locator("#board")).toBeInViewport({ ratio: 0.5 });
      }
      await tilesh.paste("nonsense", "Load board");
      await expect(tilesh.result.locator(".bad")).toBeInViewport();
    });

    test("taps and swipes move pieces", async ({ tilesh, page }) => {
      await tilesh.type("new 3x3");
      await page.getByRole("button", { name: "8, row 3, column 2, in place" }).tap();
      await swipe(page, tilesh.tiles.nth(1), 0, 30);
      expect(await tilesh.board()).toBe("1 _ 3 4 2 6 7 5 8");
      await swipe(page, tilesh.tiles.nth(7), -60, 0);
      expect(await tilesh.board()).toBe("1 3 _ 4 2 6 7 5 8");
      await tilesh.type("new --puzzle loopover-3x3");
      await swipe(page, tilesh.tiles.first(), 60, 0);
      expect(await tilesh.board()).toBe("3 1 2 4 5 6 7 8 9");
    });

    test("all that is tapped is 44 px, and nothing is wider than the screen", async ({ tilesh, page }) => {
      for (const puzzle of ["5x5", "rotation", "--puzzle top-spin-10", "--puzzle loopover-3x3"]) {
        await tilesh.type(`scramble ${puzzle} --moves 5; solve`);
        expect(await tooSmall(page), puzzle).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
      }
    });

    test("a table scrolls, and can be downloaded", async ({ tilesh, page }) => {
      await tilesh.type("compare astar:manhattan ida:linear-conflict bfs");
      const table = tilesh.lastEntry.locator("pre.data").first();
      await expect(table).toHaveCSS("white-space", "pre");
      expect(await tilesh.download(tilesh.lastEntry.getByRole("link"))).toContain(await table.innerText());
      await tilesh.type("new 16x16; help");
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
    });
  });
}
