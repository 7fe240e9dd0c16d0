/** The part of the panel that chooses a level: the user's files, and the rules for what collides in them. */

import type { GameMap } from "graze2d/levels";
import { buttons, causeOf, element, labelled, say } from "../page.js";
import { type Files, mapsAmong, nameOf, readAmong } from "./files.js";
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

/** A map, and the files among which it finds what it names. */
interface Choice {
  path: string;
  files: Files;
}

/** The loader names a rule as a program or the command line does. This names its field. */
function inPageTerms(message: string): string {
  return message.replaceAll(/(try|the rule) `(\w+)`( \(--[\w-]+\))?/g, (whole, lead: string, name: string) => {
    const field = FIELDS[name.replace("one_way", "oneWay") as Rule];
    return field ? `${lead} “${field[0]}”` : whole;
  });
}

export class LevelChooser {
  readonly controls: HTMLElement[];
  readonly #fields = {} as Record<Rule, HTMLInputElement>;
  readonly #list = element("select", { disabled: true });
  /** All that has been dropped, the newest last. */
  #files: Files = [];
  /** Undefined for the playground's own level. */
  #shown: (Choice & { map: GameMap }) | undefined;
  /** A map that could not be loaded, perhaps for want of a file. */
  #failed: string | undefined;
  /** Of two loads that overlap, only the later one counts. */
  #loads = 0;

  constructor(private readonly play: (level: Level) => void) {
    const picker = element("input", { type: "file", multiple: true, ariaLabel: "Your level's files" });
    picker.onchange = () => {
      this.add([...(picker.files ?? [])].map((file) => [file.name, file]));
      picker.value = "";
    };
    this.#list.onchange = () => this.#load({ path: this.#list.value, files: this.#files });
    for (const rule of RULES) {
      const onchange = (): void => this.#applyRules();
      const onkeydown = ({ key }: KeyboardEvent): unknown => key === "Enter" && this.#leaveFields();
      this.#fields[rule] = element("input", { type: "text", placeholder: FIELDS[rule][1], onchange, onkeydown });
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

  /** The level that is shown, as it was at its start. */
  freshLevel(): Level {
    return this.#shown ? levelOfMap(nameOf(this.#shown.path), this.#shown.map)[0] : ownLevel();
  }

  #showOwnLevel(): void {
    this.#loads++;
    this.#shown = this.#failed = undefined;
    this.#clearRules();
    this.#list.value = "";
    say("");
    this.play(ownLevel());
  }

  #clearRules(): void {
    for (const rule of RULES) this.#fields[rule].value = "";
  }

  /** Gives the keys back to the player. */
  #leaveFields(): void {
    for (const rule of RULES) this.#fields[rule].blur();
  }

  #applyRules(): void {
    if (this.#shown) void this.#load(this.#shown);
    else say("These rules are for the map that you drop next.", true);
  }

  /** Plays the first map among some files. Without one, they may be what the last map lacks. */
  async add(coming: Files | Promise<Files>): Promise<void> {
    this.#leaveFields();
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

    const hasMapParts = files.some(([path]) => /\.(ldtkl|ts[xj]|tx|tj|json|xml)$/i.test(path));
    const path = maps[0] ?? (hasMapParts ? (this.#failed ?? this.#shown?.path) : undefined);
    if (path !== undefined) return this.#load({ path, files: this.#files });
    const names = files.slice(0, 5).map(([path]) => nameOf(path));
    say(`There is no Tiled map or LDtk project ${names.length > 0 ? `among ${names.join(", ")}` : "there"}. Drop one.`);
  }

  async #load({ path, files }: Choice): Promise<void> {
    const load = ++this.#loads;
    // One map's rules name layers that another does not have.
    const keepsRules = !this.#shown || this.#shown.path === path;
    const namesOf = (rule: Rule): string[] =>
      (keepsRules ? this.#fields[rule].value.split(",") : []).map((name) => name.trim()).filter(Boolean);
    const options = {
      ...Object.fromEntries(RULES.map((rule) => [rule, namesOf(rule)])),
      oneWay: Object.fromEntries(namesOf("oneWay").map((selector) => [selector, UP])),
      read: (wanted: string) => readAmong(files, wanted),
    };
    try {
      const { loadMap } = await import("graze2d/levels");
      const map = await loadMap(path, options);
      if (load !== this.#loads) return;
      const [level, hints] = levelOfMap(nameOf(path), map);
      this.#shown = { path, files, map };
      this.#failed = undefined;
      if (!keepsRules) this.#clearRules();
      this.play(level);
      const sentenceOf = (warning: string): string => `Note: ${inPageTerms(warning.replace(`${path}: `, ""))}.`;
      const warnings = map.warnings.slice(0, MAX_WARNINGS).map(sentenceOf);
      say([`Playing ${level.name}.`, ...warnings, ...hints].join(" "), warnings.length === 0);
    } catch (error) {
      if (load !== this.#loads) return;
      this.#failed = path;
      say(`${nameOf(path)} cannot be played: ${inPageTerms(whyNotLoaded(error))}.`);
    }
    this.#list.value = this.#shown?.path ?? "";
  }
}

/** The loader's message names the file. But if its own module did not arrive, only the cause matters here. */
function whyNotLoaded(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.startsWith("graze2d could not get") ? `the map reader did not load: ${causeOf(error)}` : message;
}
