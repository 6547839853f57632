/** Measures the page as a new visitor meets it. `npm run bench` runs this. */

import { test } from "@playwright/test";

import { Tilesh } from "../tests/page";

const BOARDS = 20;

/** The milliseconds from the click on a button until its answer is on the page. */
function timeToAnswer(id: string): Promise<number> {
  return new Promise((resolve) => {
    const began = performance.now();
    document.getElementById(id)?.click();
    new MutationObserver(() => {
      resolve(performance.now() - began);
    }).observe(document.body, { attributeFilter: ["data-busy"] });
  });
}

function summary(times: number[]): string {
  const sorted = times.map(Math.round).toSorted((one, other) => one - other);
  return `median ${sorted[sorted.length >> 1] ?? 0} ms, slowest ${sorted.at(-1) ?? 0} ms`;
}

for (const [size, button] of Object.entries({ "3x3": "solve", rotation: "solve", "4x4": "solve", "5x5": "hint" })) {
  test(`random boards of ${size}, each in a new page with no tables`, async ({ browser, baseURL }) => {
    test.setTimeout(0);
    const [starts, solves]: [number[], number[]] = [[], []];
    for (let seed = 1; seed <= BOARDS; seed++) {
      const tilesh = new Tilesh(await browser.newPage());
      // The usual first screen would build the 3x3 table.
      await tilesh.page.goto(`${baseURL ?? ""}#board=1,2,0,3`);
      await tilesh.page.waitForFunction(() => document.querySelector(".tile"));
      starts.push(await tilesh.page.evaluate(() => performance.now()));
      await tilesh.type(`scramble --size ${size} --seed ${seed}`);
      solves.push(await tilesh.page.evaluate(timeToAnswer, button));
      await tilesh.page.close();
    }
    console.log(`${size}: first board ${summary(starts)}; ${button} ${summary(solves)}`);
  });
}
