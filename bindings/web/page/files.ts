/**
 * Pasted text, opened files and downloads. Text reaches a command as a file, so none of it is ever run as a command.
 */

import { byId, onClick } from "./dom";
import { clearResult, offer, tell } from "./result";
import type { Shell } from "./shell";

const PASTED = "pasted.txt";
const LARGEST_FILE = 64 << 20;

export function connectFiles(shell: Shell): void {
  connectPasting(shell);
  const chooser = byId("file", HTMLInputElement);
  onClick("open", () => {
    chooser.click();
  });
  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    if (file) void shell.request(() => openChosen(shell, file));
    // Otherwise choosing the same file again would be no change.
    chooser.value = "";
  });
  onClick("save", () => {
    void shell.request(async () => {
      if (await shell.run("save session.txt --force")) document.querySelector<HTMLElement>("#result a")?.click();
    });
  });
  onClick("picture", () => {
    void shell.request(() => shell.run(`export ${shell.view?.left ? "solution.svg --solution" : "board.svg"} --force`));
  });
}

function connectPasting(shell: Shell): void {
  const [dialog, pasted] = [byId("paste-dialog", HTMLDialogElement), byId("pasted", HTMLTextAreaElement)];
  for (const id of ["paste", "paste-instead"]) {
    onClick(id, () => {
      byId("enter-dialog", HTMLDialogElement).close();
      dialog.showModal();
      pasted.select();
    });
  }
  for (const [id, use] of [
    ["load-pasted", open],
    ["verify-pasted", check],
  ] as const) {
    onClick(id, () => {
      const bytes = new TextEncoder().encode(pasted.value);
      void shell.request(() => use(shell, PASTED, bytes));
    });
  }
}

async function open(shell: Shell, name: string, bytes: Uint8Array): Promise<boolean> {
  await shell.engine.addFile(name, bytes);
  return shell.run(await shell.engine.ask("commandsToOpen", name, bytes));
}

async function check(shell: Shell, name: string, bytes: Uint8Array): Promise<boolean> {
  await shell.engine.addFile(name, bytes);
  const isJudged = await shell.run(`verify ${name}`);
  const { error } = shell.record;
  if (error?.kind === "state" && error.message.includes("another board")) {
    // The shell's advice is a command to type.
    clearResult();
    tell(`No verdict: ${error.message.replaceAll("`", "")}.`, "warning");
    offer("Check it on its own board", () => {
      void shell.request(async () => (await open(shell, name, bytes)) && (clearResult(), shell.run(`verify ${name}`)));
    });
  }
  return isJudged;
}

async function openChosen(shell: Shell, file: File): Promise<void> {
  // The name goes into a command, so it must be one plain word.
  const name = file.name.replace(/[^\p{L}\p{N}._-]|^-/gu, "_");
  if (file.size > LARGEST_FILE) {
    tell(`${name} is over 64 MiB. The installed tilesh can read it.`, "bad");
    return;
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (name.endsWith(".tsh")) {
    await shell.engine.addFile(name, bytes);
    tell(`${name} holds commands.`);
    offer("Run them", () => void shell.request(() => shell.run(`run ${name}`)));
  } else if (!(await open(shell, name, bytes))) {
    offer("Check it as an answer", () => void shell.request(() => check(shell, name, bytes)));
  }
}
