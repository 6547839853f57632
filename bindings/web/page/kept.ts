/** The list of earlier sessions and files. */

import { button, byId, make, onClick } from "./dom";
import { discard, downloadLink } from "./output";
import type { Kept } from "./sessions";
import { keptSessions } from "./sessions";
import type { Shell } from "./shell";
import { keptFiles } from "./storage";

const dialog = byId("kept-dialog", HTMLDialogElement);

export function connectKept(shell: Shell): void {
  onClick("kept", () => void show(shell));
}

async function show(shell: Shell): Promise<void> {
  const earlier = keptSessions().filter(({ saved }) => saved !== shell.engine.snapshot?.saved);
  fill(
    "kept-sessions",
    earlier.map((kept) => sessionRow(shell, kept)),
  );
  fill(
    "kept-files",
    (await keptFiles()).map(({ file, time }) => row(file[0], time, downloadLink(file, "Download"))),
  );
  dialog.showModal();
}

function sessionRow(shell: Shell, kept: Kept): HTMLElement {
  const open = button("", "Open", () => {
    dialog.close();
    void shell.request(() => shell.switchTo(kept));
  });
  return row(kept.title, kept.time, downloadLink(["session.txt", kept.saved], "Download"), open);
}

function row(title: string, time: number, ...actions: HTMLElement[]): HTMLElement {
  const when = time ? new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }) : "";
  return make("li", "", make("span", "", title, make("small", "faint", when)), ...actions);
}

function fill(id: string, rows: HTMLElement[]): void {
  const list = byId(id, HTMLUListElement);
  discard(...list.children);
  list.append(...(rows.length > 0 ? rows : [make("li", "faint", "None yet.")]));
}
