// The middle of the screen: the viewport, the flat pane, and the controls that lie over them.
import type { Builder, Result } from "../builder";
import { button, fill, h, iconButton, refill, segmented, Signal, type Child } from "../dom";
import { isDrawn } from "../draw/curves";
import { curveInputs } from "../draw/inputs";
import { own, type Project } from "../project";
import { metres, plural } from "../text";
import { FOV_DEGREES, FROM_ABOVE, THREE_QUARTERS, type Pose } from "./camera";
import { FlatPane } from "./flat";
import { MAPS, VIEWS } from "./looks";
import { FIGURE_M } from "./scenery";
import type { Terrain } from "./terrain";
import { Viewport, type Look } from "./viewport";

type Side = "before" | "both" | "after";

export class Display {
  readonly viewport = new Viewport();
  readonly changed = new Signal();
  readonly element: HTMLElement;
  readonly shortcuts: Record<string, () => void> = {
    ...Object.fromEntries(VIEWS.map(([view], index) => [index + 1, () => this.setLook({ view })])),
    f: () => this.viewport.frame(THREE_QUARTERS),
    t: () => this.viewport.frame(FROM_ABOVE),
  };
  private readonly flat = new FlatPane();
  private readonly top = h("div", { class: "over top" });
  private readonly bottom = h("div", { class: "over bottom" });
  private readonly caption = h("p", { class: "caption" });
  private readonly message = h("div", { class: "message", role: "alert", hidden: true });
  private readonly waiting = h("p", { class: "empty" });
  private readonly divider = h("input", {
    type: "range", min: 0, max: 100, value: 50, "aria-label": "Divide between before and after", oninput: () => this.moveDivider(),
  });
  private readonly split = h("div", { class: "split" }, h("span", {}, "Before"), h("span", {}, "After"), this.divider);
  private look: Look;
  private isFramed = false;

  constructor(private readonly project: Project, private readonly builder: Builder, private readonly showCode: () => void) {
    const { orbit } = this.viewport, pose = project.recall<Pose | null>("camera", null);
    this.look = project.recall("look", { view: "lit", map: "color", level: 0, figure: true });
    this.element = h("main", { class: "display" },
      h("div", { class: "pane" }, this.viewport.element, this.split, this.waiting, this.bottom), this.flat.element, this.top, this.message);
    this.isFramed = pose !== null;
    if (pose) orbit.pose = pose;
    orbit.moved.listen(() => this.isFramed && project.remember("camera", orbit.pose));
    builder.shown.listen(() => this.update());
    builder.progressed.listen(() => (this.awaitsPath ? this.update() : this.showProgress()));
    this.viewport.drew.listen(() => this.showCaption());
    this.update();
  }

  dispose(): void {
    this.viewport.dispose();
  }

  /** Of a model. It shows as it was found until a stage is chosen. */
  get side(): Side {
    const untouched = Object.keys(this.project.settings.options).length === 0;
    return this.project.isModel ? this.project.recall<Side>("side", untouched ? "before" : "both") : "after";
  }

  /** A recipe's own sample path may miss a terrain, which is no fault of the user's. */
  get awaitsPath(): boolean {
    const [path] = curveInputs(this.project), { inputs, drawings } = this.project.settings;
    const hasPath = !path || own(inputs, path.name) !== undefined || isDrawn(own(drawings, path.name));
    return !hasPath && this.viewport.scenery.terrain !== null && /\bground\b/.test(this.builder.error ?? "");
  }

  private get results(): Result[] {
    const { before, after } = this.builder;
    if (this.awaitsPath) return [];
    return { before: [before], both: [before, after], after: [after ?? before] }[this.side].filter((result) => result !== null);
  }

  /** The one that the figures and findings are about. */
  get result(): Result | undefined {
    return this.results.at(-1);
  }

  /** The camera goes to a terrain that is new, or that covers other ground than before. */
  setTerrain(terrain: Terrain | null): void {
    const plan = terrain ? [terrain.bounds.min, terrain.bounds.max].map(({ x, z }) => [x, z]).join() : "";
    const hasMoved = plan !== this.project.recall("terrain", "");
    this.project.remember("terrain", plan);
    this.viewport.setTerrain(terrain);
    this.update();
    if (!terrain || !hasMoved) return;
    this.isFramed = true;
    this.viewport.orbit.frame(terrain.bounds, THREE_QUARTERS.clone().setY(0.8).normalize());
  }

  private setLook(change: Partial<Look>): void {
    this.look = { ...this.look, ...change };
    this.project.remember("look", this.look);
    this.update();
  }

  private moveDivider(): void {
    this.split.style.setProperty("--at", `${this.divider.value}%`);
    this.viewport.setSplit(this.divider.valueAsNumber / 100);
  }

  private update(): void {
    const props = this.results.map(({ prop }) => prop), { view, map } = this.look;
    this.viewport.show(props, this.look);
    this.flat.show(props.at(-1), this.look, this.result?.stage !== "build" && this.result?.stage !== "check");
    if (props.length && !this.isFramed) {
      this.isFramed = true;
      this.viewport.frame(THREE_QUARTERS, true);
    }
    this.split.hidden = props.length < 2;
    refill(this.top, segmented("View", VIEWS, view, (view) => this.setLook({ view })),
      view === "maps" && segmented("Map", MAPS, map, (map) => this.setLook({ map })),
      this.project.isModel && segmented("Compare", [["before", "Before"], ["both", "Both"], ["after", "After"]], this.side, (side) => {
        this.project.remember("side", side);
        this.update();
      }));
    const figure = iconButton("figure", `Figure for scale, ${FIGURE_M} m`, () => this.setLook({ figure: !this.look.figure }));
    figure.setAttribute("aria-pressed", String(this.look.figure));
    refill(this.bottom, this.caption, h("div", { class: "levels" }, ...this.levelControls()), h("div", { class: "segmented" },
      iconButton("frame", "Frame the prop", this.shortcuts.f, "F"), iconButton("top", "View from above", this.shortcuts.t, "T"), figure));
    this.showProgress();
    this.changed.emit();
  }

  private levelControls(): Child[] {
    const prop = this.result?.prop, { level } = this.look;
    if (!prop || prop.levelCount < 2) return [];
    const levels = Array.from({ length: prop.levelCount }, (_, i) => [String(i), i ? String(i) : "LOD 0"] as const);
    const shown = level === "auto" ? level : Math.min(level, prop.levelCount - 1);
    const distance = shown === "auto" ? null : prop.switchDistance(shown, FOV_DEGREES), { orbit } = this.viewport;
    return [
      segmented("LOD", [...levels, ["auto", "Auto"]], String(shown), (text) => this.setLook({ level: text === "auto" ? text : Number(text) })),
      distance !== null && button(`See from ${metres(distance)} m`, () => orbit.flyTo(prop.bounds.getCenter(orbit.direction), orbit.direction, distance),
        { "data-key": "distance", title: "Where this level takes over, for this camera" })];
  }

  private showCaption(): void {
    const { result, look, viewport } = this, prop = result?.prop, isFinished = result?.verdict !== undefined;
    const level = prop && look.level === "auto" ? prop.automaticLevel : Math.min(Number(look.level), (prop?.levelCount ?? 1) - 1);
    const levelText = level < 0 ? "Too far to draw" : `LOD ${level}, ${plural(prop?.triangles ?? 0, "triangle")}, from ${metres(viewport.orbit.distance)} m`;
    this.caption.textContent = [
      prop && look.level !== 0 && prop.levelCount > 1 && levelText,
      prop && look.view === "collider" && (isFinished ? plural(prop.colliders.length, "collider shape") : "The collider comes with the full build"),
      !viewport.scenery.terrain && `Grid ${viewport.scenery.cell} m`,
    ].filter(Boolean).join(" · ");
  }

  private showProgress(): void {
    const { error, pending } = this.builder, { project } = this;
    this.waiting.textContent = !this.result && pending.length ? (project.isModel ? "Reading the model…" : "Building…") : "";
    this.message.hidden = error === null;
    this.message.classList.toggle("calm", this.awaitsPath);
    if (error === null) return;
    if (this.awaitsPath) return fill(this.message, "Draw a path on the terrain, or choose a file for it.");
    fill(this.message, h("div", {}, h("strong", {}, this.result ? "That did not build. This is the last good prop." : "That did not build."), h("p", {}, error)),
      error.startsWith(`${project.source}:`) && !project.isModel && button("Show the code", this.showCode, { class: "to-code" }),
      !error.startsWith(`${project.source}:`) && project.state.past.length > 0 && button("Undo", () => project.undo()));
  }
}
