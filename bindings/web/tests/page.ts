/** A user's view of the page, for the tests. Every test also fails on a script error or a request to another host. */

import { readFile } from "node:fs/promises";

import type { Locator, Page } from "@playwright/test";
import { test as base, expect } from "@playwright/test";

export class Tilesh {
  readonly transcript: Locator;
  readonly lastEntry: Locator;
  readonly status: Locator;
  readonly result: Locator;
  readonly command: Locator;
  readonly tiles: Locator;

  constructor(readonly page: Page) {
    this.transcript = page.getByRole("log");
    this.lastEntry = this.transcript.locator(".entry").last();
    this.status = page.getByRole("status");
    this.result = page.getByRole("region", { name: "Result" });
    this.command = page.getByRole("textbox", { name: "Command" });
    this.tiles = page.locator(".tile");
  }

  async open(address = "./"): Promise<void> {
    await this.page.goto(address);
    await this.settle();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.settle();
  }

  async settle(): Promise<void> {
    await expect(this.page.locator("body")).toHaveAttribute("data-busy", "false", { timeout: 100_000 });
  }

  /** Types a command, and returns what it printed. */
  async type(command: string): Promise<string> {
    await this.start(command);
    await this.settle();
    return (await this.lastEntry.locator("pre").allTextContents()).join("");
  }

  async start(command: string): Promise<void> {
    await this.command.fill(command);
    await this.command.press("Enter");
  }

  async click(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.settle();
  }

  async paste(text: string, action: "Load board" | "Check answer"): Promise<void> {
    await this.click("Paste");
    await this.page.locator("#pasted").fill(text);
    await this.click(action);
  }

  async openFile(name: string, contents: string | Buffer): Promise<void> {
    await this.page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
    await this.settle();
  }

  async link(): Promise<string> {
    await this.click("Copy a link");
    return this.result.locator(".link").innerText();
  }

  /** Clicks something, and returns the file that this downloads. */
  async download(link: Locator): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), link.click()]);
    return readFile(await download.path(), "utf8");
  }

  /** The board's labels, with `_` for the blank. */
  async board(): Promise<string> {
    await this.settle();
    return (await this.tiles.allTextContents()).map((label) => label || "_").join(" ");
  }
}

export const test = base.extend<{ tilesh: Tilesh }>({
  tilesh: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      // The worker learns of a Stop by failing to read a `blob:` address.
      if (message.type() === "error" && !message.location().url.startsWith("blob:")) faults.push(message.text());
    });
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(baseURL ?? "") && !url.startsWith("blob:")) faults.push(`a request for ${url}`);
    });
    const tilesh = new Tilesh(page);
    await tilesh.open();
    await use(tilesh);
    expect(faults).toEqual([]);
  },
});
