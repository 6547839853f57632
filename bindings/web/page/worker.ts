/** Runs the shell off the page's thread, so that a long search never freezes the page. */

import { init, listen, Shell } from "tilesh/shell";

import type { FromWorker, Link, Services, ToWorker, Update } from "./protocol";

/** The address that stands for the running command, if this browser lets a worker read it. */
let lease: string | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

/** A busy worker receives no messages, but it can see that the page has revoked a `blob:` address. */
function isLive(address: string): boolean {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

listen({
  update(json): void {
    send({ kind: "update", update: JSON.parse(json) as Update });
  },
  progress(text): boolean {
    send({ kind: "progress", text });
    return lease !== undefined && !isLive(lease);
  },
});

async function start(): Promise<Services> {
  await init();
  const shell = Shell.start();
  const canPoll = isLive(URL.createObjectURL(new Blob(["."])));
  return {
    execute(commands, own): void {
      lease = canPoll ? own : undefined;
      shell.execute(commands);
      lease = undefined;
    },
    addFile: shell.addFile.bind(shell),
    commandsToOpen: shell.commandsToOpen.bind(shell),
    isUnfinished: shell.isUnfinished.bind(shell),
    restore: (snapshot) => shell.restore(JSON.stringify(snapshot)),
    link: () => JSON.parse(shell.link()) as Link | null,
    openLink(link): void {
      shell.openLink(JSON.stringify(link));
    },
    complete: (line) => JSON.parse(shell.complete(line)) as [string, string[]],
  };
}

let services: Promise<Services> | undefined;

async function handle({ service, values }: ToWorker): Promise<FromWorker> {
  try {
    const ready = await (services ??= start());
    return { kind: "done", result: (ready[service] as (...values: unknown[]) => unknown)(...values) };
  } catch (error) {
    return { kind: "crashed", message: error instanceof Error ? error.message : String(error) };
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => void handle(data).then(send));
