/** What the player of a game holds, by keys or by the buttons on a touch screen, tick by tick. */

import { element } from "./page.js";

export type Control = "left" | "right" | "down" | "up" | "fire";

const KEYS: Record<string, Control> = {
  ...{ ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" },
  ...{ KeyA: "left", KeyD: "right", KeyW: "up", KeyS: "down" },
};
const ARROWS = { left: "←", right: "→", down: "↓", up: "↑" };

/** -1, 0 or 1. */
export function axis(held: ReadonlySet<Control>, less: Control, more: Control): number {
  return Number(held.has(more)) - Number(held.has(less));
}

export class Controls {
  readonly pad: HTMLElement;
  /** By the code of a key, or the id of a pointer. */
  readonly #held = new Map<string | number, Control | undefined>();
  /** A tap that ends between two ticks still counts once. */
  readonly #tapped = new Set<Control>();
  #timeOwed = 0;

  constructor(private readonly onSpace: Control) {
    const buttons = Object.entries(ARROWS).map(([value, arrow]) =>
      element("button", { value, ariaLabel: value, tabIndex: -1 }, arrow),
    );
    this.pad = element("div", { className: "pad", oncontextmenu: () => false }, ...buttons);
    // A pointer's events go to the button that it first pressed, so ask what is under it now.
    const follow = ({ pointerId, clientX, clientY }: PointerEvent): void => {
      const under = document.elementFromPoint(clientX, clientY);
      this.hold(pointerId, buttons.find((button) => button === under)?.value as Control | undefined);
    };
    this.pad.onpointerdown = (event) => {
      this.pad.setPointerCapture(event.pointerId);
      follow(event);
    };
    this.pad.onpointermove = (event) => {
      if (this.#held.has(event.pointerId)) follow(event);
    };
    this.pad.onpointerup = this.pad.onpointercancel = (event) => this.letGo(event.pointerId);
  }

  hold(holder: string | number, control: Control | undefined): void {
    if (control && this.#held.get(holder) !== control) this.#tapped.add(control);
    this.#held.set(holder, control);
  }

  letGo(holder: string | number): void {
    this.#held.delete(holder);
  }

  letGoOfAll(): void {
    this.#held.clear();
  }

  /** Returns whether the key is a control. */
  keyDown({ code }: KeyboardEvent): boolean {
    const control: Control | undefined = code === "Space" ? this.onSpace : KEYS[code];
    if (control) this.hold(code, control);
    return control !== undefined;
  }

  /** What is held in each of the ticks that fall due in so many seconds. */
  *ticks(seconds: number, tick: number): Generator<ReadonlySet<Control>> {
    for (this.#timeOwed += seconds; this.#timeOwed >= tick; this.#timeOwed -= tick) {
      yield new Set([...this.#held.values(), ...this.#tapped].filter((control) => control !== undefined));
      this.#tapped.clear();
    }
  }
}
