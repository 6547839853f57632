/** The npm package as it is shipped: packed, and installed in an empty folder. */

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { expect, test } from "@playwright/test";
import { build, preview } from "vite";

const PACKAGE = join(import.meta.dirname, "..");
let folder = "";

function run(program: string, ...words: string[]): string {
  return execFileSync(program, words, {
    cwd: folder,
    encoding: "utf8",
    env: { ...process.env, FORCE_COLOR: "0" },
  }).trim();
}

/** The values of some expressions, with an error as its kind. */
function values(...expressions: string[]): unknown[] {
  const calls = expressions.map((expression) => `() => ${expression}`).join(",\n");
  const script = `import { init, solve, hint, scramble, solvable, verify } from "tilesh";
    await init();
    const value = (call) => { try { return call(); } catch (error) { return error instanceof Error && error.kind; } };
    console.log(JSON.stringify([${calls}].map(value)));`;
  return JSON.parse(run("node", "--input-type=module", "--eval", script)) as unknown[];
}

function expectValues(cases: [expression: string, value: unknown][]): void {
  const found = values(...cases.map(([expression]) => expression));
  expect(cases.map(([expression], at) => [expression, found[at]])).toEqual(cases);
}

test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "tilesh-package-"));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${run("npm", "pack", "--silent", PACKAGE)}`);
});

test.afterAll(() => {
  rmSync(folder, { recursive: true });
});

test("the README's example prints what its comments say", () => {
  const code = /```js\n(.*?)```/s.exec(readFileSync(join(PACKAGE, "README.md"), "utf8"))?.[1] ?? "";
  const comments = [...code.matchAll(/\/\/ (.*)/g)].map(([, text]) => text);
  expect(run("node", "--input-type=module", "--eval", code).split("\n")).toEqual(comments);
});

test("boards are arrays of any shape, and options have the shell's names", () => {
  expectValues([
    ["solve([[8, 6, 7], [2, 5, 4], [3, 0, 1]]).length", 31],
    ["solve(Uint8Array.of(1, 2, 3, 0, 4, 5), { size: '3x2' }).moves", "RR"],
    ["solve([[1, 2, 3], [null, 4, 5]], { direction: 'tile' }).moves", "LL"],
    ["solve([1, 2, 3, 4, 5, 6, 0, 7, 8], { metric: 'multi' }).length", 1],
    ["solve([1, 0, 2, 3], { goal: [[0, 1], [2, 3]] }).moves", "L"],
    ["solve([0, 1, 3, 2], { blank: 3 }).moves", "R"],
    ["solve([2, 1, 3, 0]).status", "unsolvable"],
    ["solve([2, 1, 3, 4], { puzzle: 'pancakes-4' }).length", 1],
    ["solve(scramble({ size: 'rotation', distance: 3 }).board.cells).length", 3],
    ["solve(scramble({ size: 4, distance: 20 }).board.cells, { algorithm: 'astar', time: 60 }).length", 20],
    ["solvable([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 14, 0])", false],
    ["verify([1, 2, 3, 4, 5, 6, 0, 7, 8], [7, 8]).verdict", "optimal"],
    ["verify([1, 2, 0, 3], [[1, 2, 0, 3], [1, 2, 3, 0]]).verdict", "optimal"],
    ["verify([1, 2, 0, 3], 'L').flipped", true],
    ["verify([1, 2, 3, 0], []).verdict", "optimal"],
    ["hint(scramble({ size: 6 }).board.cells, { time: '50ms' }).best.length", 1],
  ]);
});

test("bad input throws an error with a kind", () => {
  expectValues([
    ["solve([1, 1, 2, 0])", "board"],
    ["solve([[1, 2, 3], [0]])", "board"],
    ["solve([2, 1, 2, 3, 0])", "board"],
    ["solve([1, 2.5, 3, 0])", "board"],
    ["solve([[1, 2, 3], [4, 5, 0]], { size: '2x3' })", "board"],
    ["solve([1, 2, 3, 0, 1, 2, 0, 3], { size: 2 })", "board"],
    ["verify([1, 2, 3, 0, 4, 5], [2, 4, 5], { size: '3x2' })", "move"],
    ["verify([1, 2, 0, 3], ['R', null])", "move"],
    ["solve([])", "board"],
    ["solve()", "board"],
    ["solve([1, 2, 0, 3], { tiem: 1 })", "syntax"],
    ["solve([1, 2, 0, 3], { algorithm: '1 0/3 2' })", "syntax"],
    ["scramble({ size: '4by4' })", "syntax"],
    ["verify([1, 2, 0, 3])", "move"],
  ]);
});

test("the example game has types, is bundled, and is won by following its hints", async ({ page }) => {
  const root = join(folder, "game");
  cpSync(join(folder, "node_modules/tilesh/example"), root, { recursive: true });
  const strictly = ["--noEmit", "--strict", "--module", "esnext", "--target", "es2023"];
  run(join(PACKAGE, "node_modules/.bin/tsc"), ...strictly, "game/game.ts");
  await build({ root, configFile: false, logLevel: "error" });
  const server = await preview({ root, configFile: false, preview: { host: "127.0.0.1", port: 0 } });
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  await expect(page.locator("#board button")).toHaveCount(16);
  while ((await page.getByRole("status").textContent()) !== "Solved!") {
    await page.getByRole("button", { name: "Hint" }).click();
    await page.locator(".hinted").click();
  }
  await server.close();
});
