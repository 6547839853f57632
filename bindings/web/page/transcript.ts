/** The commands that have run, with their text, pictures and files. */

import { byId, make } from "./dom";
import { blocks, discard, figure, isDrawing, linesOf, styled, textOf } from "./output";
import type { Span, Update } from "./protocol";

const MOST_ENTRIES = 300;
const MOST_ECHOED = 2000;
const MOST_SPOKEN = 1000;

export class Transcript {
  private readonly log = byId("transcript", HTMLDivElement);
  private readonly spoken = byId("spoken", HTMLDivElement);
  private entry: HTMLElement | undefined;

  constructor() {
    const scrollToEnd = (): void => {
      this.log.scrollTop = this.log.scrollHeight;
    };
    // The completions take their room from the transcript, and a picture has no height until it has loaded.
    new ResizeObserver(scrollToEnd).observe(this.log);
    new MutationObserver(scrollToEnd).observe(this.log, { childList: true, subtree: true });
    this.log.addEventListener("load", scrollToEnd, { capture: true });
  }

  /** Starts an entry with a command. Of several moves in a row, only the last shows its result. */
  echo(prompt: string, command: string, isMove: boolean): void {
    const shown = command.length > MOST_ECHOED ? `${command.slice(0, MOST_ECHOED)}…` : command.trimEnd();
    this.begin(isMove ? "move" : "", make("div", "typed", make("span", "faint", prompt), shown));
  }

  /** Starts an entry with words of the page's own. */
  say(...spans: Span[]): void {
    this.begin("", make("p", "", ...spans.map(styled)));
  }

  print({ spans, output, files, clearsScreen }: Update): void {
    if (clearsScreen) {
      discard(...this.log.children);
      this.entry = undefined;
    }
    const elements = [...blocks(spans, output), ...files.map(figure)];
    if (this.entry) this.entry.append(...elements);
    else if (elements.length > 0) this.begin("", ...elements);
  }

  /** Has a screen reader say a text, without its drawings of boards. */
  announce(spans: Span[]): void {
    const words = linesOf(spans).filter((line) => !isDrawing(line) && /\p{L}{2}/u.test(textOf(line)));
    this.spoken.replaceChildren(make("p", "", textOf(words.flat()).slice(0, MOST_SPOKEN)));
  }

  private begin(className: string, ...elements: HTMLElement[]): void {
    this.entry = make("div", `entry ${className}`, ...elements);
    this.log.append(this.entry);
    if (this.log.children.length > MOST_ENTRIES && this.log.firstElementChild) discard(this.log.firstElementChild);
  }
}
