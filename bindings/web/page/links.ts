/** Links to a board. The fields come after the `#`, so they are never sent to the host. */

import { make, onClick } from "./dom";
import { LINK_FIELDS } from "./protocol";
import { addResult, tell } from "./result";
import type { Shell } from "./shell";

export function connectLinks(shell: Shell): void {
  onClick("link", () => void shell.request(() => copyLink(shell)));
  addEventListener("hashchange", () => void shell.request(() => openLink(shell)));
}

/** Starts a session with the board in the page's address. Returns whether the address was a link, sound or damaged. */
export async function openLink(shell: Shell): Promise<boolean> {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (fields.size === 0) return false;
  // A field that was cut short or mistyped may have been the goal, and the board is then another puzzle.
  const unknown = [...fields.keys()].find((name) => !LINK_FIELDS.some((known) => known === name));
  if (unknown !== undefined || !fields.has("board")) {
    tell(
      `The link is damaged: ${unknown === undefined ? "it has no board" : `“${unknown}” is not a part of one`}.`,
      "bad",
    );
  } else {
    shell.transcript.say(["plain", "The link's board:"]);
    await shell.engine.ask("openLink", Object.fromEntries(fields));
    if (shell.record.error) tell("The link may be damaged or cut short.");
  }
  // A reload must bring back the session, and not the link's board again.
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}

async function copyLink(shell: Shell): Promise<void> {
  const link = await shell.engine.ask("link");
  if (!link) {
    tell("There is no board to link to yet.", "bad");
    return;
  }
  const fields = Object.entries(link).flatMap(([name, value]) => (value ? [`${name}=${encoded(value)}`] : []));
  const url = `${location.origin}${location.pathname}#${fields.join("&")}`;
  tell((await copy(url)) ? "Copied a link to this board:" : "Copy this link:");
  addResult(make("p", "link", url));
}

/** Commas and colons are safe after a `#`, and a board is easier to read with them. */
function encoded(text: string): string {
  return encodeURIComponent(text).replaceAll("%2C", ",").replaceAll("%3A", ":");
}

/** A page that is not served over HTTPS has no clipboard. */
async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
