/** Small pieces of the page. All text goes in as text. */

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function find(selector: string): HTMLElement {
  return document.querySelector(selector) as HTMLElement;
}

/** Shows a message over the picture, where it moves nothing. With no text it hides it. */
export function say(text: string, isGood = false): void {
  Object.assign(find("#message"), { hidden: text === "", className: isGood ? "good" : "" });
  find("#message p").textContent = text;
}

/** The first cause of an error. Those around it are the library's advice to a programmer. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause ? causeOf(error.cause) : error.message;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

export function buttons(actions: Record<string, () => void>): HTMLElement {
  const all = Object.entries(actions).map(([name, onclick]) => element("button", { onclick }, name));
  return element("div", { className: "buttons" }, ...all);
}

/** `change` is also called at the start, and returns the text to show. */
export function slider(
  name: string,
  range: [min: number, max: number, step: number],
  value: number,
  change: (value: number) => string,
): HTMLElement {
  const [min, max, step] = range.map(String);
  const output = element("output", {}, change(value));
  const input = element("input", { type: "range", min, max, step, value: String(value), ariaLabel: name });
  input.oninput = () => (output.value = change(input.valueAsNumber));
  return element("label", { className: "slider" }, name, input, output);
}

export function checkbox(checked: boolean, change: (checked: boolean) => void): HTMLInputElement {
  const input = element("input", { type: "checkbox", checked, onchange: () => change(input.checked) });
  return input;
}

export function labelled(name: string, control: HTMLElement): HTMLElement {
  control.ariaLabel = name;
  return element("label", {}, name, control);
}

/** A list of named values. Each has one line from the start, so that nothing below it ever moves. */
export class Readout<Name extends string> {
  readonly list = element("dl");
  readonly #values = {} as Record<Name, HTMLElement>;

  constructor(...names: Name[]) {
    for (const name of names) {
      this.#values[name] = element("dd");
      this.list.append(element("dt", {}, name), this.#values[name]);
    }
  }

  show(name: Name, text: string, className: "" | "good" | "bad" = ""): void {
    const value = this.#values[name];
    if (value.textContent !== text) value.textContent = value.title = text;
    value.className = className;
  }

  showForAll(text: string): void {
    for (const name in this.#values) this.show(name, text);
  }
}
