/** A command's text and files as elements. Sentences wrap; tables, boards and CSV keep their lines, and scroll. */

import { button, make } from "./dom";
import type { Span, TextFile } from "./protocol";

const DRAWING = /[\u2500-\u257f]/;
/** Columns, the bars of a chart, or a quoted line with its pointer. */
const LAID_OUT = /\S {2,}\S|^ {4}|[\u2500-\u259f]/;
/** A first line with a delimiter between two cells, and at least one more line. */
const CSV = /^[^\n:]*[^\s,;][,;\t][^\s,;].*\n./;
const FEWEST_ROWS = 3;

export function styled([role, text]: Span): Node | string {
  return role === "plain" ? text : make("span", role, text);
}

export function textOf(spans: Span[]): string {
  return spans.map(([, text]) => text).join("");
}

/** Each keeps its line break. */
export function linesOf(spans: Span[]): Span[][] {
  const lines: Span[][] = [[]];
  for (const [role, text] of spans) {
    for (const piece of text.split(/(?<=\n)/)) {
      lines.at(-1)?.push([role, piece]);
      if (piece.endsWith("\n")) lines.push([]);
    }
  }
  return lines.filter((line) => line.length > 0);
}

export function isDrawing(line: Span[]): boolean {
  return DRAWING.test(textOf(line));
}

/** `output` is the text without its notes and errors. If it is a table or CSV, a link to download it comes last. */
export function blocks(spans: Span[], output: string): HTMLElement[] {
  const isCsv = CSV.test(output) && !DRAWING.test(output);
  const elements: HTMLElement[] = [];
  for (const line of linesOf(spans)) {
    const isSolution = line[0]?.[0] === "moves";
    const isData = isCsv ? line[0]?.[0] === "plain" : !isSolution && LAID_OUT.test(textOf(line));
    const kind = isData ? "data" : "prose";
    if (elements.at(-1)?.className !== kind) elements.push(make("pre", kind));
    elements.at(-1)?.append(...line.map(styled));
  }
  const rows = output.split("\n").filter((line) => LAID_OUT.test(line) && !DRAWING.test(line));
  const isTable = rows.length >= FEWEST_ROWS && !DRAWING.test(output);
  return isCsv || isTable ? [...elements, downloadLink([isCsv ? "table.csv" : "table.txt", output])] : elements;
}

function isPicture(text: string): boolean {
  return /^(<\?xml[^>]*>\s*)?<svg/.test(text);
}

export function downloadLink([name, text]: TextFile, label = `Download ${name}`): HTMLAnchorElement {
  const link = make("a", "download", label);
  link.href = URL.createObjectURL(
    new Blob([text], { type: isPicture(text) ? "image/svg+xml" : "application/octet-stream" }),
  );
  link.download = name.split("/").at(-1) ?? name;
  return link;
}

/** A link that downloads a file, under its picture if it is one. */
export function figure(file: TextFile): HTMLElement {
  const link = downloadLink(file);
  return make("figure", "", ...(isPicture(file[1]) ? [picture(file[0], link.href)] : []), link);
}

/** In an `img`, an SVG file can run no script and load nothing. */
function picture(name: string, url: string): HTMLElement {
  const image = make("img");
  [image.src, image.alt] = [url, `The picture ${name}`];
  const frame: HTMLElement = button("picture", "", () => frame.classList.toggle("large"));
  frame.title = "Click to enlarge or shrink";
  frame.append(image);
  return frame;
}

/** Removes elements, and frees the files of their links. */
export function discard(...elements: Element[]): void {
  for (const element of elements) {
    for (const link of [element, ...element.querySelectorAll("a")]) {
      if (link instanceof HTMLAnchorElement) URL.revokeObjectURL(link.href);
    }
    element.remove();
  }
}
