/** Connects the parts of the page, and shows the first board. */

import { Board } from "./board";
import { connectControls, showState, showStatus } from "./controls";
import { Entering } from "./entering";
import { connectFiles } from "./files";
import { connectKept } from "./kept";
import { connectLinks, openLink } from "./links";
import { Prompt } from "./prompt";
import { commandOf, tell } from "./result";
import { Shell } from "./shell";
import { connectSteps, showSteps } from "./steps";
import { keptFiles } from "./storage";

/** It is easy enough to solve by hand. */
const FIRST_COMMAND = "scramble --size 3x3 --distance 10";

const shell = new Shell((view, { best }) => {
  board.show(view);
  if (best) board.suggest(commandOf(view, best));
  showState(view);
  showSteps(view);
});

const board = new Board((gesture) => {
  void shell.request(async () => {
    const command = shell.view && gesture(shell.view);
    if (command) await shell.run(command, "move");
  });
});

async function start(): Promise<void> {
  shell.transcript.say(
    ["plain", "Each button runs a command here, and you can type them too. Try "],
    ["command", "hint"],
    ["plain", ", "],
    ["command", "solve"],
    ["plain", " or "],
    ["command", "help"],
    ["plain", "."],
  );
  await resume();
  for (const { file } of (await keptFiles()).toReversed()) {
    await shell.engine.addFile(file[0], new TextEncoder().encode(file[1]));
  }
  if (!(await openLink(shell)) && !shell.view) await shell.run(FIRST_COMMAND);
}

async function resume(): Promise<void> {
  const kept = shell.sessions.resume();
  if (!kept) return;
  if (await shell.engine.ask("restore", kept)) {
    shell.transcript.say(["faint", "Your last session is back."]);
    return;
  }
  shell.sessions.store(kept, "a session that could not be read");
  shell.sessions.leave();
  tell("Your last session could not be read. It is kept under Earlier.", "warning");
}

/** Only a page that is served over HTTPS, or from this machine, may have a service worker. */
async function keepForOffline(): Promise<void> {
  if ("serviceWorker" in navigator && import.meta.env.PROD) await navigator.serviceWorker.register("./offline.js");
}

new Prompt(shell);
new Entering(shell);
for (const connect of [connectControls, connectSteps, connectFiles, connectLinks, connectKept]) connect(shell);
void shell.request(start).then(() => {
  if (!shell.view) showStatus("", "No board");
  // Without it the page still works online.
  keepForOffline().catch(() => undefined);
});
