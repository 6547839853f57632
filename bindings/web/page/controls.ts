/** The menu, the status and the buttons beside the board. Each button runs a command of the shell. */

import { byId, onClick } from "./dom";
import type { View } from "./protocol";
import { tell } from "./result";
import type { Shell } from "./shell";
import { counted } from "./words";

/** On a sliding board of more cells than this, a proof may take longer than anybody waits for a hint. */
const MOST_CELLS_PROVEN = 9;
const HASTY_HINT = "hint --time 250ms";

const choice = byId("puzzle", HTMLSelectElement);

export function connectControls(shell: Shell): void {
  for (const command of ["scramble", "solve"]) onClick(command, () => void shell.request(() => shell.run(command)));
  // Quick taps wait their turn, so whether there is still a move to take back is known only then.
  onClick("undo", () => void shell.request(async () => shell.view?.canUndo && shell.run("undo", "move")));
  onClick("redo", () => void shell.request(async () => shell.view?.canRedo && shell.run("redo", "move")));
  onClick("hint", () => void shell.request(() => hint(shell)));
  onClick("repair", () => void shell.request(async () => shell.view?.repair && shell.run(swapping(shell.view.repair))));
  choice.addEventListener("change", () => {
    const name = choice.value;
    // The menu names the board that is shown, so it changes only once the new one is there.
    if (shell.view) showState(shell.view);
    void shell.request(() => shell.run(scrambling(name, shell.view)));
    focusBoard();
  });
  onClick("stop", () => {
    shell.stop();
    focusBoard();
  });
  document.addEventListener("keydown", ({ key, ctrlKey }) => {
    const isInterrupt = key === "c" && ctrlKey && getSelection()?.toString() === "";
    if ((key === "Escape" || isInterrupt) && !document.querySelector("dialog[open]")) shell.stop();
  });
}

/** The arrow keys then move the board. */
function focusBoard(): void {
  byId("board", HTMLDivElement).focus({ preventScroll: true });
}

/** A label comes from a link or a file, so it must not end its quotes. */
function swapping(labels: string[]): string {
  return `swap ${labels.map((label) => (/^\w+$/.test(label) ? label : `"${label.replaceAll('"', "")}"`)).join(" ")}`;
}

/** A solution that is shown has its next step marked already. */
async function hint(shell: Shell): Promise<void> {
  const { guide, slides, cells } = shell.view ?? {};
  const isLarge = slides && !(cells?.length && cells.length <= MOST_CELLS_PROVEN);
  if (guide?.coming[0]) tell(`Hint: ${guide.coming[0]}.`);
  else await shell.run(isLarge ? HASTY_HINT : "hint");
}

/**
 * A goal lasts from board to board in the shell, but someone who picks a puzzle from the menu expects its usual goal.
 */
function scrambling(name: string, view: View | null): string {
  if (name.includes("-")) return `scramble --puzzle ${name}`;
  return `scramble --size ${name}${name.includes("x") && view?.goal !== "ordered" ? " --goal ordered" : ""}`;
}

export function showState(view: View): void {
  const other = byId("other-puzzle", HTMLOptionElement);
  other.hidden = [...choice.options].some(({ value }) => value === view.name);
  other.textContent = view.name;
  choice.value = other.hidden ? view.name : "";
  byId("aim", HTMLParagraphElement).textContent = aimOf(view);
  byId("undo", HTMLButtonElement).disabled = !view.canUndo;
  byId("redo", HTMLButtonElement).disabled = !view.canRedo;
  showStatus(...statusOf(view));
  showWhyUnsolvable(view);
}

export function showStatus(style: string, text: string): void {
  const status = byId("status", HTMLParagraphElement);
  [status.className, status.textContent] = [style, text];
}

function showWhyUnsolvable({ unsolvable, repair }: View): void {
  const [reason = "", ...working] = unsolvable?.split("\n") ?? [];
  byId("why", HTMLDivElement).hidden = !unsolvable;
  byId("reason", HTMLElement).textContent = reason;
  byId("working-out", HTMLElement).textContent = working.filter((line) => !line.includes("`")).join(" ");
  byId("mending", HTMLElement).hidden = !repair;
  byId("repair", HTMLButtonElement).textContent = `Swap ${repair?.join(" and ") ?? ""}`;
}

const GOALS: Partial<Record<string, string>> = {
  "blank-first": "The goal is blank-first: the gap at the top left, and then 1, 2, 3 …",
  spiral: "The goal is a spiral: 1, 2, 3 … clockwise from the top left.",
  custom: "This board has a goal of its own. A tile is green when it is in place.",
};

function aimOf({ slides, goal }: View): string {
  return (slides ? GOALS[goal] : choice.selectedOptions[0]?.dataset.aim) ?? "";
}

function statusOf({ solved, unsolvable, left }: View): [style: string, text: string] {
  if (solved) return ["good", "Solved"];
  if (unsolvable) return ["bad", "Cannot be solved"];
  return ["", left === null ? "Not solved yet" : `${counted(left, "move")} to go`];
}
