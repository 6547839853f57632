import { expect } from "@playwright/test";

import { test } from "./page";

test("the first scramble is solved by clicking what each hint marks", async ({ tilesh, page }) => {
  for (let move = 0; move < 10; move++) {
    await expect(tilesh.status).toHaveText("Not solved yet");
    await tilesh.click("Hint");
    await page.locator(".tile.suggested").click();
  }
  expect(await tilesh.board()).toBe("1 2 3 4 5 6 7 8 _");
  await expect(tilesh.status).toHaveText("Solved");
  expect(await tilesh.type("expect solved")).toBe("");
});

test("a scramble is solved by commands, and the board follows them", async ({ tilesh }) => {
  await tilesh.type("scramble --size 3x3 --seed 1");
  expect(await tilesh.board()).toBe("4 7 6 3 5 1 2 8 _");
  expect(await tilesh.type("solve")).toContain("24 moves, shortest");
  await expect(tilesh.lastEntry.locator(".moves")).toHaveText("LULURDLDRURULDLURDDLURDR");
  await tilesh.type("apply");
  await expect(tilesh.status).toHaveText("Solved");
});

test("the buttons show the commands that they run", async ({ tilesh, page }) => {
  await tilesh.type("load 1 2 3/0 4 5/7 8 6; clear");
  for (const name of ["Solve", "Next", "Undo", "Play"]) await tilesh.click(name);
  await expect(tilesh.status).toHaveText("Solved");
  await tilesh.click("Scramble");
  await page.getByRole("combobox", { name: "Puzzle" }).selectOption("Rotation Game");
  await expect(tilesh.tiles).toHaveCount(24);
  const typed = (await page.locator(".typed").allTextContents()).map((line) => line.split("> ")[1]);
  expect(typed).toEqual(["solve", "step 2", "undo", "step", "step", "scramble", "scramble --size rotation"]);
});

for (const direction of ["blank", "tile"]) {
  test(`clicks push tiles, and arrows follow the direction of the ${direction}`, async ({ tilesh, page }) => {
    await tilesh.type(`set direction ${direction}; new 4x3`);
    // The first is not in line with the blank. The clicks come faster than their answers.
    await tilesh.tiles.evaluateAll((tiles: HTMLElement[]) => {
      for (const cell of [0, 8, 0]) tiles[cell]?.click();
    });
    expect(await tilesh.board()).toBe("_ 2 3 4 1 6 7 8 5 9 10 11");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("ArrowDown");
    expect(await tilesh.board()).toBe(
      direction === "blank" ? "1 2 3 4 _ 6 7 8 5 9 10 11" : "2 _ 3 4 1 6 7 8 5 9 10 11",
    );
  });
}

test("puzzles that do not slide are moved by clicks, handles, arrows and letters", async ({ tilesh, page }) => {
  await tilesh.type("new --puzzle pancakes-5");
  await tilesh.tiles.nth(3).click();
  expect(await tilesh.board()).toBe("4 3 2 1 5");

  await tilesh.type("new --puzzle loopover-3x3");
  await tilesh.click("rotate A: pull right");
  expect(await tilesh.board()).toBe("3 1 2 4 5 6 7 8 9");
  for (const key of ["Shift+ArrowDown", "ArrowLeft", "ArrowUp", "c"]) await page.keyboard.press(key);
  expect(await tilesh.board()).toBe("5 1 2 7 6 4 9 3 8");

  await tilesh.type("new rotation");
  await expect(page.locator(".handle")).toHaveText(["A", "B", "C", "D", "E", "F", "G", "H"]);
  await tilesh.tiles.last().click();
  await expect(tilesh.lastEntry).toContainText("rotate E");
});

test("the prompt has history, completion, and rows", async ({ tilesh, page }) => {
  await tilesh.command.pressSequentially("sli");
  await expect(page.getByRole("group", { name: "Completions" })).toHaveText("slide");
  await tilesh.command.press("Tab");
  await expect(tilesh.command).toHaveValue("slide ");

  await tilesh.start("load");
  for (const row of ["1 2", "0 3", ""]) {
    await expect(tilesh.command).toHaveValue(/\n$/);
    await tilesh.command.pressSequentially(row);
    await tilesh.command.press("Enter");
  }
  expect(await tilesh.board()).toBe("1 2 _ 3");
  await tilesh.type("hint");
  await tilesh.reload();
  await tilesh.command.press("ArrowUp");
  await expect(tilesh.command).toHaveValue("hint");
});

test("another goal is named, and the menu goes back to the usual one", async ({ tilesh, page }) => {
  await tilesh.type("goal spiral");
  await expect(page.locator("#aim")).toContainText("spiral");
  await page.getByRole("combobox", { name: "Puzzle" }).selectOption("15-puzzle");
  await expect(tilesh.lastEntry).toContainText("4x4, ordered goal");
  await expect(page.locator("#aim")).toBeHidden();
});

test("Undo stops at the puzzle's start, and Redo goes on", async ({ tilesh, page }) => {
  await tilesh.type("load 1 2 3/4 0 5/7 8 6; slide RD");
  await page.locator("#undo").evaluate((undo: HTMLElement) => {
    for (let times = 0; times < 4; times++) undo.click();
  });
  expect(await tilesh.board()).toBe("1 2 3 4 _ 5 7 8 6");
  await expect(page.locator("#undo")).toBeDisabled();
  await tilesh.click("Redo");
  expect(await tilesh.board()).toBe("1 2 3 4 5 _ 7 8 6");
});

test("the arrow keys move the board after the menu, and after Stop", async ({ tilesh, page }) => {
  const wiggle = async () => {
    for (const key of ["ArrowUp", "ArrowDown"]) await page.keyboard.press(key);
    await tilesh.settle();
    await expect(tilesh.lastEntry).toContainText("slide down");
  };
  await page.getByRole("combobox", { name: "Puzzle" }).focus();
  await page.getByRole("combobox", { name: "Puzzle" }).selectOption("24-puzzle");
  await wiggle();
  await tilesh.start("solve ida");
  await tilesh.click("Stop");
  await wiggle();
});

for (const puzzle of ["4x4", "5x5", "9x9", "rotation", "--puzzle pancakes-8", "--puzzle loopover-3x3"]) {
  test(`Hint marks a move on ${puzzle}, and each next hint is nearer the goal`, async ({ tilesh, page }) => {
    await tilesh.type(`scramble ${puzzle} --seed 3`);
    let left = Infinity;
    for (let move = 0; move < 3; move++) {
      await tilesh.click("Hint");
      const now = Number(/has ([\d,]+) move/.exec(await tilesh.result.innerText())?.[1]?.replace(",", ""));
      expect(now).toBeLessThan(left);
      left = now;
      await page.locator(".suggested").click();
    }
  });
}

test("Hint follows the solution that is shown", async ({ tilesh, page }) => {
  await tilesh.type("scramble 5x5 --seed 1; solve rows");
  const step = await page.locator("#step-words").innerText();
  await tilesh.click("Hint");
  await expect(tilesh.result).toContainText(step.toLowerCase());
  await page.locator(".suggested").click();
  await expect(page.locator("#step-number")).toContainText("Step 2 of");
});
