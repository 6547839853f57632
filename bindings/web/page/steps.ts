/** The solution as steps to follow on a real toy: the next one in words, with Back, Next and Play. */

import { byId, make, onClick } from "./dom";
import type { View } from "./protocol";
import type { Shell } from "./shell";
import { capitalised } from "./words";

/** A solution plays in about this time, within these limits for one move. */
const PLAY = { wholeMs: 15_000, slowestMs: 380, quickestMs: 30 };

const playButton = byId("play", HTMLButtonElement);
/** The number of the request that started the solution that is playing. */
let playing: number | undefined;

export function connectSteps(shell: Shell): void {
  for (const way of ["back", "next"] as const) {
    onClick(way, () => {
      void shell.request(async () => {
        const command = shell.view?.guide?.[way];
        if (command) await shell.run(command, "move");
      });
    });
  }
  onClick("play", () => {
    if (playing) showPlaying(undefined);
    else void play(shell);
  });
}

export function showSteps({ guide }: View): void {
  byId("steps", HTMLDivElement).hidden = !guide || guide.done + guide.left === 0;
  if (!guide) return;
  const { done, left, coming, next, back } = guide;
  byId("step-words", HTMLElement).textContent = capitalised(coming[0] ?? "that solves it");
  byId("step-number", HTMLElement).textContent = `Step ${Math.min(done + 1, done + left)} of ${done + left}`;
  byId("back", HTMLButtonElement).disabled = !back;
  byId("next", HTMLButtonElement).disabled = playButton.disabled = !next;
  const list = byId("step-list", HTMLOListElement);
  list.start = done + 1;
  list.replaceChildren(...coming.map((words) => make("li", "", words)));
}

async function step(shell: Shell): Promise<boolean> {
  return Boolean(shell.view?.left) && shell.run("step", "move");
}

/** Steps to the end of the solution, or until the user asks for anything else. */
async function play(shell: Shell): Promise<void> {
  const first = shell.request(() => step(shell));
  const own = shell.requests;
  showPlaying(own);
  let hasMoved = await first;
  const pause = Math.min(Math.max(PLAY.wholeMs / (shell.view?.left ?? 1), PLAY.quickestMs), PLAY.slowestMs);
  while (hasMoved && shell.view?.left) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    hasMoved = playing === own && shell.requests === own && (await shell.enqueue(() => step(shell)));
  }
  if (playing === own) showPlaying(undefined);
}

function showPlaying(request: number | undefined): void {
  playing = request;
  playButton.textContent = playing ? "Pause" : "Play";
}
