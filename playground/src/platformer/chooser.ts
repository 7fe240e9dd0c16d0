/** The part of the panel that chooses a level: the user's files, and the rules for what collides in them. */

import type { GameMap } from "graze2d/levels";
import { buttons, causeOf, element, labelled, say } from "../page.js";
import { type Files, IS_READABLE, mapsAmong, nameOf, readAmong } from "./files.js";
import { type Level, ownLevel, UP } from "./level.js";
import { levelOfMap } from "./map.js";

/** The label and an example for each of the loader's rules that has a field. */
const FIELDS = {
  solid: ["Solid layers", "Walls, Ground"],
  keep: ["Keep", "collides"],
  oneWay: ["One-way", "class=ledge"],
  skip: ["Skip", "layer=Entities"],
  level: ["LDtk levels", "Level_0"],
} as const;
type Rule = keyof typeof FIELDS;
const RULES = Object.keys(FIELDS) as Rule[];
const MAX_WARNINGS = 3;
const MAX_NAMES = 5;

/** What the user has typed into each field. */
type Rules = Partial<Record<Rule, string>>;

/** A map, the files among which it finds what it names, and its rules. */
interface Choice {
  path: string;
  files: Files;
  rules: Rules;
}

async function mapOf({ path, files, rules }: Choice): Promise<GameMap> {
  const namesOf = (rule: Rule): string[] =>
    (rules[rule] ?? "")
      .split(",")
      .map((name) => name.trim())
      .filter(Boolean);
  const { loadMap } = await import("graze2d/levels");
  return loadMap(path, {
    ...Object.fromEntries(RULES.map((rule) => [rule, namesOf(rule)])),
    oneWay: Object.fromEntries(namesOf("oneWay").map((selector) => [selector, UP])),
    read: (wanted) => readAmong(files, wanted),
  });
}

/** The loader begins with the map's path, and names a rule as a program does. This names its field. */
function inPageTerms(message: string, path: string): string {
  const withField = (whole: string, lead: string, name: string): string => {
    const field = FIELDS[name.replace("one_way", "oneWay") as Rule];
    return field ? `${lead} “${field[0]}”` : whole;
  };
  return message.replace(`${path}: `, "").replaceAll(/(try|the rule) `(\w+)`/g, withField);
}

export class LevelChooser {
  readonly controls: HTMLElement[];
  readonly #fields = {} as Record<Rule, HTMLInputElement>;
  readonly #list = element("select", { disabled: true });
  /** All that has been dropped, the newest last. */
  #files: Files = [];
  /** Undefined for the playground's own level. */
  #shown: (Choice & { map: GameMap }) | undefined;
  /** The map that was last chosen, until it has loaded. It may be waiting for a file. */
  #waiting: string | undefined;
  /** The rules with which each map was last played. One map's name layers that another does not have. */
  readonly #rulesByPath = new Map<string, Rules>();
  /** Of two loads that overlap, only the later one counts. */
  #loads = 0;

  constructor(private readonly play: (level: Level) => void) {
    const picker = element("input", { type: "file", multiple: true, ariaLabel: "Your level's files" });
    picker.onchange = () => {
      this.add([...(picker.files ?? [])].map((file) => [file.name, file]));
      picker.value = "";
    };
    this.#list.onchange = () => this.#choose(this.#list.value);
    for (const rule of RULES) {
      const field = element("input", { type: "text", placeholder: FIELDS[rule][1] });
      field.addEventListener("change", () => this.#applyRules());
      field.addEventListener("keydown", ({ key }) => key === "Enter" && field.blur());
      this.#fields[rule] = field;
    }
    const hint =
      "Drop a Tiled map and its tilesets, an LDtk project or their folder on this page. Nothing is uploaded. Tiles without collision shapes count only in the layers that you name as solid.";
    this.controls = [
      element("h2", {}, "Your own level"),
      element("p", {}, hint),
      picker,
      labelled("Map", this.#list),
      ...RULES.map((rule) => labelled(FIELDS[rule][0], this.#fields[rule])),
      buttons({ "Back to the first level": () => this.#showOwnLevel() }),
    ];
  }

  /** The level that is shown, as it was at its start. A rule that could not be used is taken back. */
  restart(): void {
    if (this.#shown) this.#typedRules = this.#shown.rules;
    say("");
    this.play(this.#shown ? levelOfMap(nameOf(this.#shown.path), this.#shown.map)[0] : ownLevel());
  }

  #showOwnLevel(): void {
    this.#loads++;
    this.#shown = this.#waiting = undefined;
    this.#typedRules = {};
    this.#list.value = "";
    this.restart();
  }

  get #typedRules(): Rules {
    return Object.fromEntries(RULES.map((rule) => [rule, this.#fields[rule].value]));
  }

  set #typedRules(rules: Rules) {
    for (const rule of RULES) this.#fields[rule].value = rules[rule] ?? "";
  }

  #applyRules(): void {
    if (!this.#shown) return say("These rules are for the map that you drop next.", true);
    void this.#load({ ...this.#shown, rules: this.#typedRules }, "That rule cannot be used");
  }

  /** Plays the first map among some files. Without one, they may be what the last map lacks. */
  async add(coming: Files | Promise<Files>): Promise<void> {
    // The keys are the player's again.
    for (const rule of RULES) this.#fields[rule].blur();
    let files: Files, maps: string[];
    try {
      files = await coming;
      maps = await mapsAmong(files);
    } catch (error) {
      return say(`Those files could not be read: ${causeOf(error)}.`);
    }
    this.#files = [...this.#files, ...files];
    const listed = new Set([...this.#list.options].map(({ value }) => value));
    this.#list.append(...maps.filter((path) => !listed.has(path)).map((path) => new Option(path, path)));
    this.#list.disabled = this.#list.length === 0;
    this.#list.value = this.#shown?.path ?? "";

    const hasMapParts = files.some(([path]) => IS_READABLE.test(path));
    const path = maps[0] ?? (hasMapParts ? (this.#waiting ?? this.#shown?.path) : undefined);
    if (path !== undefined) return this.#choose(path);
    const names = files
      .slice(0, MAX_NAMES)
      .map(([path]) => nameOf(path))
      .join(", ");
    if (hasMapParts) say(`Kept ${names}. Now drop the map.`, true);
    else say(`There is no Tiled map or LDtk project ${names ? `among ${names}` : "there"}.`);
  }

  async #choose(path: string): Promise<void> {
    const isTypedForIt = !this.#shown && Object.values(this.#typedRules).some(Boolean);
    const rules = isTypedForIt ? this.#typedRules : (this.#rulesByPath.get(path) ?? {});
    this.#waiting = path;
    await this.#load({ path, files: this.#files, rules }, `${nameOf(path)} cannot be played`);
  }

  /** If it fails, the level that is shown stays, and the message begins with `complaint`. */
  async #load(choice: Choice, complaint: string): Promise<void> {
    const { path, files, rules } = choice;
    const load = ++this.#loads;
    try {
      const map = await mapOf(choice);
      if (load !== this.#loads) return;
      const [level, hints] = levelOfMap(nameOf(path), map);
      if (path !== this.#shown?.path) this.#typedRules = rules;
      if (path === this.#waiting && files === this.#files) this.#waiting = undefined;
      this.#shown = { ...choice, map };
      this.#rulesByPath.set(path, rules);
      this.play(level);
      const warnings = map.warnings.slice(0, MAX_WARNINGS).map((warning) => `Note: ${inPageTerms(warning, path)}.`);
      say([`Playing ${level.name}.`, ...warnings, ...hints].join(" "), warnings.length === 0);
    } catch (error) {
      if (load !== this.#loads) return;
      say(`${complaint}: ${inPageTerms(whyNotLoaded(error), path)}.`);
    }
    this.#list.value = this.#shown?.path ?? "";
  }
}

/** The loader's message names the file. But if its own module did not arrive, only the cause matters here. */
function whyNotLoaded(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.startsWith("graze2d could not get") ? `the map reader did not load: ${causeOf(error)}` : message;
}
