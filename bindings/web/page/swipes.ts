/** Tells a swipe from a tap. */

import type { Direction } from "./gestures";
import { heading } from "./gestures";

const SHORTEST_PIXELS = 20;

/** `swipe` gets the direction, and the element on which the finger or the mouse went down. */
export function onSwipe(area: HTMLElement, swipe: (direction: Direction, start: EventTarget | null) => void): void {
  let down: PointerEvent | undefined;
  let hasSwiped = false;
  area.addEventListener("pointerdown", (event) => {
    [down, hasSwiped] = [event, false];
  });
  area.addEventListener("pointermove", (event) => {
    if (down?.pointerId !== event.pointerId || event.buttons === 0) return;
    const moved = { column: event.clientX - down.clientX, row: event.clientY - down.clientY };
    if (Math.hypot(moved.column, moved.row) < SHORTEST_PIXELS) return;
    swipe(heading({ column: 0, row: 0 }, moved), down.target);
    [down, hasSwiped] = [undefined, true];
  });
  addEventListener("pointerup", () => {
    down = undefined;
  });
  // A swipe that ends on the tile where it began is a click too. A click from the keyboard has no count.
  const swallow = (event: MouseEvent): void => {
    if (hasSwiped && event.detail > 0) event.stopPropagation();
  };
  area.addEventListener("click", swallow, { capture: true });
}
