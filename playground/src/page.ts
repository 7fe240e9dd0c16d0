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

/** Shows a message above the view, or with no text hides it. */
export function say(text: string, isGood = false): void {
  Object.assign(find("#message"), { textContent: text, hidden: text === "", className: isGood ? "good" : "" });
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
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
  return element("label", {}, name, input, output);
}

export function checkbox(name: string, checked: boolean, change: (checked: boolean) => void): HTMLElement {
  const input = element("input", { type: "checkbox", checked, onchange: () => change(input.checked) });
  return element("label", {}, name, input);
}

/** A list of named values. */
export class Readout {
  readonly list = element("dl");
  readonly #values = new Map<string, HTMLElement>();

  show(name: string, text: string, className: "" | "good" | "bad" = ""): void {
    let value = this.#values.get(name);
    if (!value) {
      value = element("dd");
      this.#values.set(name, value);
      this.list.append(element("dt", {}, name), value);
    }
    if (value.textContent !== text) value.textContent = text;
    value.className = className;
  }
}
