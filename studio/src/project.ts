// What the user has chosen for one source, with its history. The browser keeps it across reloads.
import { Signal, toast } from "./dom";
import { curvesToCsv, isDrawn, type Curve } from "./draw/curves";
import type { Home, Order, Pair, Recipe } from "./server";
import { fileName, withoutExtension } from "./text";

const HISTORY_STEPS = 200;

/** Parameters named for an input, which place its file. A drawing is in its place already. */
const PLACEMENTS = ["scale", "origin", "anchor", "up", "layers"];

/** All that undo covers. Values are as the command takes them, and defaults are left out. */
export interface Settings {
  parameters: Record<string, string>;
  inputs: Record<string, string>;
  options: Record<string, string>;
  drawings: Record<string, Curve[]>;
}

export interface SavedText { path: string; version: string; text: string }

interface State {
  settings: Settings;
  past: Settings[];
  future: Settings[];
  /** The recipe as edited, and the version of the file that the edits began from. */
  draft: { text: string; version: string } | null;
  drawingFiles: Record<string, SavedText>;
  /** How the page was left: the tab, the view and the camera. */
  layout: Record<string, unknown>;
}

export function own<T>(record: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

export class Project {
  /** Whatever a build depends on has changed. */
  readonly changed = new Signal();
  readonly described = new Signal();
  readonly moved = new Signal();
  readonly state: State = {
    settings: { parameters: {}, inputs: {}, options: {}, drawings: {} },
    past: [], future: [], draft: null, drawingFiles: {}, layout: {},
  };
  /** Null for a model, or until the recipe has loaded. */
  recipe: Recipe | null = null;
  /** False if the browser has refused to keep the state. */
  kept = true;
  private gesture: string | null = null;
  private keeping = 0;

  constructor(readonly home: Home, public source: string) {
    Object.assign(this.state, JSON.parse(localStorage.getItem(this.key) ?? "{}"));
  }

  private get key(): string {
    return `tenon 1 ${this.home.folderId} ${this.source}`;
  }

  get settings(): Settings {
    return this.state.settings;
  }

  get isShipped(): boolean {
    return this.home.catalogue.some(({ name }) => name === this.source);
  }

  get isModel(): boolean {
    return !this.isShipped && !/\.lua$/i.test(this.source);
  }

  get stem(): string {
    return withoutExtension(fileName(this.source));
  }

  get isDragging(): boolean {
    return this.gesture !== null;
  }

  /** The changes of one gesture, up to `settle`, are one step of the history. */
  change(edit: (settings: Settings) => void, gesture: string | null = null): void {
    const next = structuredClone(this.settings);
    edit(next);
    if (JSON.stringify(next) === JSON.stringify(this.settings)) return;
    if (!gesture || gesture !== this.gesture) this.state.past = [...this.state.past.slice(1 - HISTORY_STEPS), this.settings];
    this.gesture = gesture;
    this.state.future = [];
    this.state.settings = next;
    this.touch();
  }

  settle(): void {
    this.gesture = null;
  }

  /** Undefined goes back to the default. */
  set(kind: "parameters" | "inputs" | "options", name: string, value: string | undefined, gesture: string | null = null): void {
    this.change((settings) => {
      if (value === undefined) delete settings[kind][name];
      else settings[kind][name] = value;
      if (kind === "inputs") delete settings.drawings[name];
    }, gesture);
  }

  undo(): void {
    this.travel(this.state.past, this.state.future);
  }

  redo(): void {
    this.travel(this.state.future, this.state.past);
  }

  private travel(from: Settings[], to: Settings[]): void {
    const next = from.pop();
    if (!next) return;
    to.push(this.settings);
    this.state.settings = next;
    this.settle();
    this.touch();
  }

  touch(): void {
    this.keepSoon();
    this.changed.emit();
  }

  describe(recipe: Recipe): void {
    if (JSON.stringify(recipe) === JSON.stringify(this.recipe)) return;
    this.recipe = recipe;
    this.described.emit();
  }

  /** Goes on as another file, with the same settings. The old source keeps its own. */
  moveTo(source: string): void {
    const { draft, drawingFiles } = this.state;
    Object.assign(this.state, { draft: null, drawingFiles: {} });
    this.keep();
    this.source = source;
    Object.assign(this.state, { draft, drawingFiles });
    this.moved.emit();
  }

  recall<T>(name: string, fallback: T): T {
    return (own(this.state.layout, name) as T | undefined) ?? fallback;
  }

  remember(name: string, value: unknown): void {
    this.state.layout[name] = value;
    this.keepSoon();
  }

  keepSoon(): void {
    clearTimeout(this.keeping);
    this.keeping = setTimeout(() => this.keep(), 200);
  }

  /** If the browser's store is full, the history goes first. */
  keep(): void {
    clearTimeout(this.keeping);
    const kept = [this.state, { ...this.state, past: [], future: [] }].some((state) => {
      try {
        localStorage.setItem(this.key, JSON.stringify(state));
        return true;
      } catch {
        return false;
      }
    });
    if (this.kept && !kept) toast("The browser's storage is full, so a reload would lose these changes.", "fail");
    this.kept = kept;
  }

  /** Whether a drawing has taken the place of the file that this parameter is about. */
  isOverridden(parameter: string, settings = this.settings): boolean {
    return Object.entries(settings.drawings).some(([input, curves]) =>
      isDrawn(curves) && PLACEMENTS.some((word) => parameter === `${input}_${word}`));
  }

  drawingPath(input: string): string {
    return own(this.state.drawingFiles, input)?.path ?? `${this.stem}-${input}.csv`;
  }

  /** Settings that the recipe no longer has are left out, and not forgotten: an edit may be undone. */
  order(settings = this.settings): Order {
    const has = (list: { name: string }[] | undefined, name: string) => list?.some((item) => item.name === name) ?? true;
    const flags: Pair[] = [], unsaved: Pair[] = [], inputs = { ...settings.inputs };
    for (const [input, curves] of Object.entries(settings.drawings).filter(([, curves]) => isDrawn(curves))) {
      inputs[input] = this.drawingPath(input);
      unsaved.push([inputs[input], curvesToCsv(curves)]);
    }
    for (const [name, path] of Object.entries(inputs))
      if (has(this.recipe?.inputs, name)) flags.push(["input", `${name}=${path}`]);
    for (const [name, value] of Object.entries(settings.parameters))
      if (has(this.recipe?.parameters, name) && !this.isOverridden(name, settings)) flags.push(["set", `${name}=${value}`]);
    if (this.state.draft && !this.isShipped) unsaved.push([this.source, this.state.draft.text]);
    return { source: this.source, flags: [...flags, ...Object.entries(settings.options)], unsaved };
  }
}
