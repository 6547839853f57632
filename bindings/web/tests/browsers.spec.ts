/** A short pass in Firefox and WebKit. Playwright drives only its own builds of those, so this speaks WebDriver. */

import { spawn } from "node:child_process";

import { expect, test } from "@playwright/test";

const PORT = 4179;
const DRIVERS = {
  Firefox: {
    command: ["geckodriver", `--port=${PORT}`],
    capabilities: { "moz:firefoxOptions": { args: ["-headless"] } },
  },
  WebKit: { command: ["xvfb-run", "--auto-servernum", "WebKitWebDriver", `--port=${PORT + 1}`], capabilities: {} },
};

async function post(url: string, body: object): Promise<unknown> {
  const response = await fetch(url, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  const { value } = (await response.json()) as { value: unknown };
  if (!response.ok) throw new Error(JSON.stringify(value));
  return value;
}

class Browser {
  constructor(readonly session: string) {}

  async open(url: string): Promise<void> {
    await post(`${this.session}/url`, { url });
  }

  async reload(): Promise<void> {
    await post(`${this.session}/refresh`, {});
  }

  /** It waits until the element can be clicked. */
  async click(selector: string): Promise<void> {
    await expect(async () => post(`${await this.element(selector)}/click`, {})).toPass();
  }

  async type(command: string): Promise<void> {
    await post(`${await this.element("#command")}/value`, { text: `${command}\uE007` });
  }

  async sees(selector: string, text: string): Promise<void> {
    const script = "return document.querySelector(arguments[0]).textContent";
    await expect.poll(() => post(`${this.session}/execute/sync`, { script, args: [selector] })).toContain(text);
  }

  private async element(value: string): Promise<string> {
    const found = (await post(`${this.session}/element`, { using: "css selector", value })) as Record<string, string>;
    return `${this.session}/element/${Object.values(found).join()}`;
  }
}

async function play(browser: Browser, address: string): Promise<void> {
  await browser.open(`${address}#board=3x3:1,2,3,0,4,5,7,8,6`);
  await browser.sees("#status", "Not solved yet");
  await browser.click("#hint");
  await browser.click(".suggested");
  await browser.click("#solve");
  await browser.sees("#step-words", "Push 5 left");
  await browser.click("#next");
  await browser.sees("#status", "1 move to go");
  await browser.reload();
  await browser.sees("#step-words", "Push 6 up");
  await browser.type(
    "solve ida:manhattan 14 5 9 2 18 8 23 19 12 17 15 0 10 20 4 6 11 21 1 7 24 3 16 22 13 --goal blank-first",
  );
  await browser.click("#stop");
  await browser.sees("#result", "Stopped");
  await browser.sees("#prompt", "5x5");
}

for (const [name, { command, capabilities }] of Object.entries(DRIVERS)) {
  test(`${name} opens a link, plays, reloads and stops a search`, async ({ baseURL }) => {
    const [program = "", ...words] = command;
    const driver = spawn(program, words, { stdio: "ignore", detached: true });
    const address = `http://127.0.0.1:${words.at(-1)?.split("=")[1] ?? ""}`;
    try {
      await expect(() => fetch(`${address}/status`)).toPass({ timeout: 30_000 });
      const { sessionId } = (await post(`${address}/session`, { capabilities: { alwaysMatch: capabilities } })) as {
        sessionId: string;
      };
      await play(new Browser(`${address}/session/${sessionId}`), baseURL ?? "");
      await fetch(`${address}/session/${sessionId}`, { method: "DELETE" });
    } finally {
      if (driver.pid) process.kill(-driver.pid);
    }
  });
}
