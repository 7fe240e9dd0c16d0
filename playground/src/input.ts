/** Hands the pointer and the keys to the view that is shown. */

import { say } from "./page.js";
import type { Stage, View } from "./stage.js";

export function listen(stage: Stage, current: () => View): void {
  listenToPointer(stage, current);
  listenToKeys(stage.canvas, current);
  window.onblur = () => current().controls?.letGoOfAll();
}

function listenToPointer(stage: Stage, current: () => View): void {
  const { canvas } = stage;
  let pointer: number | undefined;
  canvas.onpointerdown = (event) => {
    if (pointer !== undefined || event.button !== 0) return;
    pointer = event.pointerId;
    canvas.setPointerCapture(pointer);
    say("");
    current().press?.(stage.pointOf(event));
  };
  canvas.onpointermove = (event) => {
    if (event.pointerId === pointer) current().drag?.(stage.pointOf(event));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (event.pointerId !== pointer) return;
    pointer = undefined;
    current().release?.();
  };
}

/** A field for text keeps the keys. Any other control keeps them only for someone who has come to it with Tab. */
function listenToKeys(canvas: HTMLCanvasElement, current: () => View): void {
  let isTabbing = false;
  window.addEventListener("pointerdown", () => (isTabbing = false));
  window.onkeydown = (event) => {
    isTabbing ||= event.key === "Tab";
    const keepers = isTabbing ? "input, select, textarea, button" : "input[type=text], textarea";
    const isKept = (event.target as Element).closest?.(keepers) || event.ctrlKey || event.metaKey || event.altKey;
    if (isKept || !current().keyDown?.(event)) return;
    event.preventDefault();
    // Otherwise a button would act when Space is let go.
    canvas.focus({ preventScroll: true });
  };
  window.onkeyup = (event) => {
    current().controls?.letGo(event.code);
    current().keyUp?.();
  };
}
