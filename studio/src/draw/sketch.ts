// Edits one input's curves with handles in an SVG, over the viewport or on a flat board.
import { fill, Signal, svg } from "../dom";
import { own, type Project } from "../project";
import { rounded } from "../text";
import { distance, isLoop, mix, nearestOn, polyline, spanCount, spanMiddle, type Curve, type Point } from "./curves";
import { gatesOf, setGates, type Gate } from "./gates";

export type Pixel = [number, number];

/** What is drawn on. Pixels are from the element's top left corner. */
export interface Surface {
  element: HTMLElement;
  /** Null if the point is behind the camera. */
  project(point: Point): Pixel | null;
  /** The point in plan; null off the ground. */
  pick(pixel: Pixel): Point | null;
  /** In metres: an arrow key's move, and the longest line that is drawn straight. */
  nudge: number;
  drape: number;
  decimals: number;
}

export type Selection = { curve: number; knot: number } | { gate: number };

const CLICK_PX = 4; // a press that moves further is a drag
const CROWDED_PX = 12;

export class Sketch {
  readonly layer = svg("svg", { class: "sketch" });
  readonly selected = new Signal();
  tool: "points" | "gates" = "points";
  /** The curve that a click adds to. One past the last starts another. */
  active = 0;
  selection: Selection | null = null;
  hasGates = false;
  /** False while the input is a file, which must be made a drawing first. */
  editable = true;
  private readonly ended = new AbortController();

  constructor(private readonly project: Project, readonly input: string, private readonly surface: Surface) {
    const { signal } = this.ended;
    this.active = Math.max(this.curves.length - 1, 0);
    surface.element.append(this.layer);
    surface.element.addEventListener("pointerdown", (event) => this.pressGround(event), { signal });
    surface.element.addEventListener("keydown", (event) => this.pressKey(event), { signal, capture: true });
  }

  dispose(): void {
    this.ended.abort();
    this.layer.remove();
  }

  get curves(): Curve[] {
    return own(this.project.settings.drawings, this.input) ?? [];
  }

  get gates(): Gate[] {
    return this.hasGates ? gatesOf(this.project.settings) : [];
  }

  /** Where the selected knot or gate is, unless undo has taken it away. */
  get place(): Point | null {
    const at = this.selection;
    const found = at && ("gate" in at ? this.gates[at.gate] : this.curves[at.curve]?.knots[at.knot]);
    return found ? { z: 0, ...found } : null;
  }

  select(selection: Selection | null, active = selection && "curve" in selection ? selection.curve : this.active): void {
    this.selection = selection;
    this.active = active;
    this.draw();
    this.selected.emit();
  }

  edit(change: (curves: Curve[]) => void, gesture: string | null = null): void {
    this.project.change(({ drawings }) => {
      const curves = own(drawings, this.input) ?? [];
      change(curves);
      drawings[this.input] = curves.filter(({ knots }) => knots.length);
      if (!drawings[this.input].length) delete drawings[this.input];
    }, gesture);
  }

  editGates(change: (gates: Gate[]) => void, gesture: string | null = null): void {
    this.project.change((settings) => {
      const gates = gatesOf(settings);
      change(gates);
      setGates(settings, gates);
    }, gesture);
  }

  private tidy({ x, y }: Point): { x: number; y: number } {
    return { x: rounded(x, this.surface.decimals), y: rounded(y, this.surface.decimals) };
  }

  /** A new knot is like the one before it, in height and in kind. */
  private insert(curve: number, knot: number, point: Point, gesture: string | null = null): void {
    this.edit((curves) => {
      const { knots } = (curves[curve] ??= { knots: [], closed: false });
      const like = knots[Math.max(knot - 1, 0)];
      knots.splice(knot, 0, { ...this.tidy(point), z: rounded(point.z, 5) || (like?.z ?? 0), smooth: like?.smooth ?? false });
    }, gesture);
    this.select({ curve, knot });
  }

  /** Extends the active curve, from its start if that is selected. After a loop, it starts another. */
  add(point: Point): void {
    if (this.tool === "gates") return this.addGate(point);
    const curve = this.curves[this.active], at = this.selection;
    if (!this.editable) return;
    if (!curve || (isLoop(curve) && this.surface.drape)) return this.insert(this.curves.length, 0, point);
    const fromStart = at && "knot" in at && at.knot === 0 && curve.knots.length > 1;
    const end = curve.knots[fromStart ? 0 : curve.knots.length - 1];
    if (distance(end, { ...point, ...this.tidy(point) }) > 0) this.insert(this.active, fromStart ? 0 : curve.knots.length, point);
  }

  /** For the keyboard: in the span after the selected knot, or else some way on from the end. */
  addNext(): void {
    const at = this.selection, curve = this.curves[this.active], { clientWidth, clientHeight } = this.surface.element;
    const middle = this.surface.pick([clientWidth / 2, clientHeight / 2]) ?? { x: 0, y: 0, z: 0 };
    if (!curve || this.tool === "gates") return this.add(curve ? spanMiddle(curve, 0) : middle);
    if (at && "knot" in at && at.knot < spanCount(curve)) return this.insert(at.curve, at.knot + 1, spanMiddle(curve, at.knot));
    const [last, before] = curve.knots.toReversed();
    this.insert(this.active, curve.knots.length, before ? mix(before, last, 2) : { ...last, x: last.x + 20 * this.surface.nudge });
  }

  private addGate(point: Point): void {
    this.editGates((gates) => gates.push(this.tidy(this.ontoCurve(point))));
    this.select({ gate: this.gates.length - 1 });
  }

  private ontoCurve(point: Point): Point {
    return nearestOn(this.curves, point) ?? point;
  }

  moveTo(point: Point, gesture: string | null = null): void {
    const at = this.selection;
    if (!at || !this.place) return;
    if ("gate" in at) this.editGates((gates) => Object.assign(gates[at.gate], this.tidy(point)), gesture);
    else this.edit((curves) => Object.assign(curves[at.curve].knots[at.knot], this.tidy(point)), gesture);
  }

  remove(): void {
    const at = this.selection;
    if (!at || !this.place) return;
    if ("gate" in at) {
      this.editGates((gates) => gates.splice(at.gate, 1));
      return this.select(null);
    }
    const wasLast = this.curves[at.curve].knots.length === 1;
    this.edit((curves) => curves[at.curve].knots.splice(at.knot, 1));
    this.select(wasLast ? null : { curve: at.curve, knot: Math.max(at.knot - 1, 0) });
  }

  setSmooth(smooth?: boolean): void {
    const at = this.selection;
    if (!at || "gate" in at || !this.place) return;
    this.edit((curves) => (curves[at.curve].knots[at.knot].smooth = smooth ?? !curves[at.curve].knots[at.knot].smooth));
  }

  setClosed(curve: number, closed = !this.curves[curve]?.closed): void {
    if (this.curves[curve]?.knots.length > 2) this.edit((curves) => (curves[curve].closed = closed));
  }

  private step(by: number): void {
    const all: Selection[] = [
      ...this.curves.flatMap(({ knots }, curve) => knots.map((_, knot) => ({ curve, knot }))),
      ...this.gates.map((_, gate) => ({ gate }))];
    const from = all.findIndex((one) => this.isSelected(one));
    this.select(all.at((Math.max(from, by < 0 ? 0 : -1) + by) % all.length) ?? null);
  }

  private isSelected(one: Selection): boolean {
    return JSON.stringify(one) === JSON.stringify(this.selection);
  }

  private pressKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { place } = this, reach = this.surface.nudge * (event.shiftKey ? 10 : 1);
    const nudge = (x: number, y: number) => place && (() => this.moveTo({ x: place.x + x * reach, y: place.y + y * reach, z: 0 }));
    const action = own<(() => void) | null>({
      ArrowLeft: nudge(-1, 0), ArrowRight: nudge(1, 0), ArrowUp: nudge(0, 1), ArrowDown: nudge(0, -1),
      Enter: () => this.addNext(), Delete: () => this.remove(), Backspace: () => this.remove(), Escape: () => this.select(null),
      s: () => this.setSmooth(), c: () => this.setClosed(this.active), "[": () => this.step(-1), "]": () => this.step(1),
    }, event.key);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  private pick(event: PointerEvent): Point | null {
    const { left, top } = this.surface.element.getBoundingClientRect();
    return this.surface.pick([event.clientX - left, event.clientY - top]);
  }

  /** Follows a press, on the window, since the handles are made anew as they move. */
  private follow(press: PointerEvent, drag: (point: Point) => void, click: () => void): void {
    const released = new AbortController(), signal = AbortSignal.any([released.signal, this.ended.signal]);
    let dragged = false;
    const release = (event: PointerEvent) => {
      released.abort();
      this.project.settle();
      if (!dragged && event.type === "pointerup") click();
    };
    addEventListener("pointermove", (event) => {
      dragged ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > CLICK_PX;
      const point = dragged && this.pick(event);
      if (point) drag(point);
    }, { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", release, { signal });
  }

  /** A drag on the ground is the camera's. */
  private pressGround(event: PointerEvent): void {
    const point = event.button === 0 && this.pick(event);
    if (point) this.follow(event, () => {}, () => this.add(point));
  }

  private pressHandle(event: PointerEvent, begin: () => void, click = () => {}): void {
    if (event.button !== 0) return;
    event.preventDefault();
    event.stopPropagation();
    this.surface.element.focus({ preventScroll: true });
    begin();
    const isGate = this.selection && "gate" in this.selection;
    this.follow(event, (point) => this.moveTo(isGate ? this.ontoCurve(point) : point, "drag"), click);
  }

  private lastClick = { key: "", time: 0 };

  /** From its other end, a click on a curve's first knot closes it. A double click makes a bend. */
  private pressKnot(event: PointerEvent, curve: number, knot: number): void {
    const { knots, closed } = this.curves[curve], key = `${curve} ${knot}`;
    const closes = knot === 0 && !closed && knots.length > 2 && this.isSelected({ curve, knot: knots.length - 1 });
    const isDouble = this.lastClick.key === key && event.timeStamp - this.lastClick.time < 400;
    this.lastClick = { key: isDouble ? "" : key, time: event.timeStamp };
    this.pressHandle(event, () => this.select({ curve, knot }), () => (closes ? this.setClosed(curve, true) : isDouble && this.setSmooth()));
  }

  private handle(kind: string, [x, y]: Pixel, label: string, onpointerdown: (event: PointerEvent) => void, shape: SVGElement): SVGElement {
    return svg("g", { class: `handle ${kind}`, transform: `translate(${x} ${y})`, role: "img", "aria-label": label, onpointerdown },
      svg("circle", { class: "reach", r: 11 }), shape);
  }

  private knotHandles(curve: Curve, index: number): SVGElement[] {
    let last: Pixel | null = null;
    return curve.knots.flatMap((knot, k) => {
      const at = this.surface.project(knot), chosen = this.isSelected({ curve: index, knot: k });
      if (!at || (!chosen && last && Math.hypot(at[0] - last[0], at[1] - last[1]) < CROWDED_PX)) return [];
      last = at;
      const shape = knot.smooth ? svg("circle", { r: 5.5 }) : svg("rect", { x: -5, y: -5, width: 10, height: 10, rx: 1.5 });
      return this.handle(chosen ? "knot chosen" : "knot", at, `Point ${k + 1} of curve ${index + 1}`, (event) => this.pressKnot(event, index, k), shape);
    });
  }

  private insertHandles(curve: Curve, index: number): SVGElement[] {
    return Array.from({ length: spanCount(curve) }).flatMap((_, k) => {
      const middle = spanMiddle(curve, k), at = this.surface.project(middle), from = this.surface.project(curve.knots[k]);
      if (!at || !from || Math.hypot(at[0] - from[0], at[1] - from[1]) < 2 * CROWDED_PX) return [];
      const press = (event: PointerEvent) => this.pressHandle(event, () => this.insert(index, k + 1, middle, "drag"));
      return this.handle("insert", at, `Insert after point ${k + 1} of curve ${index + 1}`, press, svg("circle", { r: 3.5 }));
    });
  }

  private gateHandles(): SVGElement[] {
    return this.gates.flatMap(({ x, y }, gate) => {
      const at = this.surface.project({ x, y, z: nearestOn(this.curves, { x, y, z: 0 })?.z ?? 0 });
      const press = (event: PointerEvent) => this.pressHandle(event, () => this.select({ gate }));
      return at ? this.handle(this.isSelected({ gate }) ? "gate chosen" : "gate", at, `Gate ${gate + 1}`, press, svg("path", { d: "M0-9 9 0 0 9-9 0z" })) : [];
    });
  }

  /** Long spans are cut up, so that they lie on the terrain. */
  private outline(curve: Curve): string {
    const { drape } = this.surface;
    const points = polyline(curve).flatMap((point, i, all) => {
      const pieces = i && drape ? Math.min(Math.ceil(distance(all[i - 1], point) / drape), 32) : 1;
      return Array.from({ length: pieces }, (_, k) => this.surface.project(mix(all[i - 1] ?? point, point, (k + 1) / pieces)));
    });
    return points.map((at, i) => (at ? `${points[i - 1] ? "L" : "M"}${at.map((value) => value.toFixed(1))}` : "")).join("");
  }

  draw(): void {
    const { curves } = this, placing = this.tool === "points";
    fill(this.layer,
      ...curves.map((curve, i) => svg("path", { class: i === this.active ? "line active" : "line", d: this.outline(curve) })),
      ...(placing ? curves.flatMap((curve, i) => this.insertHandles(curve, i)) : []),
      ...(placing ? curves.flatMap((curve, i) => this.knotHandles(curve, i)) : []),
      ...this.gateHandles());
  }
}
