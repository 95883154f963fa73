// The Draw tab: its tools, the list of curves, the selected point or gate, and the terrain.
import { button, complain, h, iconButton, refill, segmented, toggle, type Child } from "../dom";
import { fileField, group, parameterField, type Field } from "../panels/fields";
import { own, type Project } from "../project";
import type { Input } from "../server";
import { metres, plural, titleOf } from "../text";
import type { Display } from "../view/display";
import { Board } from "./board";
import { curveLength, isDrawn, isLoop, type Curve } from "./curves";
import type { DrawingFiles } from "./drawing_files";
import { GATES } from "./gates";
import { curveInputs, isProfile, terrainInputs } from "./inputs";
import type { SiteLoader } from "./site";
import { Sketch } from "./sketch";

function numberBox(label: string, value: number | undefined, set: (value: number | undefined) => void): HTMLElement {
  const commit = () => (Number.isFinite(Number(box.value)) ? set(box.value.trim() ? Number(box.value) : undefined) : (box.value = box.defaultValue));
  const box: HTMLInputElement = h("input", {
    type: "text", inputmode: "decimal", value, placeholder: "default", "aria-label": label, "data-key": label,
    onchange: () => setTimeout(commit), // once Tab has moved the focus, since the panel is made anew
  });
  return h("label", { class: "coordinate" }, label, h("span", { class: "number" }, box, h("span", {}, "m")));
}

export class DrawPanel {
  private readonly chooser = h("div", { class: "inset" });
  private readonly tools = h("div");
  private readonly files = h("div");
  private readonly saved = h("p", { class: "hint" });
  private readonly board = new Board();
  readonly element = h("div", { class: "panel", role: "tabpanel", "aria-label": "Draw" }, this.chooser, this.board.element, this.tools, this.files);
  private sketch: Sketch | null = null;
  private fields: Field[] = [];
  private isOpen = false;

  constructor(private readonly project: Project, private readonly display: Display, private readonly drawings: DrawingFiles, private readonly site: SiteLoader) {
    project.changed.listen(() => this.update());
    drawings.saved.listen(() => this.showSaved());
    display.viewport.drew.listen(() => this.board.element.hidden && this.sketch?.draw());
  }

  dispose(): void {
    this.setOpen(false);
  }

  setOpen(isOpen: boolean): void {
    const { project } = this, inputs = curveInputs(project);
    const input = inputs.find(({ name }) => name === project.recall("drawing", "")) ?? inputs[0];
    this.isOpen = isOpen;
    this.sketch?.dispose();
    this.sketch = null;
    this.display.viewport.element.classList.toggle("drawing", isOpen && !isProfile(input));
    if (!isOpen) return;
    this.board.element.hidden = !isProfile(input);
    this.sketch = new Sketch(project, input.name, isProfile(input) ? this.board : this.display.viewport);
    this.sketch.hasGates = !isProfile(input) && (project.recipe?.parameters.some(({ name }) => name === GATES) ?? false);
    this.sketch.selected.listen(() => this.update());
    this.chooser.hidden = inputs.length < 2;
    refill(this.chooser, segmented("Input", inputs.map(({ name }) => [name, titleOf(name)] as const), input.name, (name) => {
      project.remember("drawing", name);
      this.setOpen(this.isOpen);
    }));
    this.showFiles(input);
    this.update();
  }

  private showFiles(input: Input): void {
    const { project } = this, file = fileField(project, input);
    const terrain = isProfile(input) ? [] : terrainInputs(project).flatMap((ground) => [fileField(project, ground),
      ...project.recipe!.parameters.filter(({ name }) => name.startsWith(`${ground.name}_`)).map((one) => parameterField(project, one))]);
    this.fields = [file, ...terrain];
    refill(this.files, group(project, "From a file", [file]), terrain.length > 0 && group(project, "Terrain", terrain));
  }

  private update(): void {
    const { sketch, project } = this;
    if (!sketch) return;
    const file = own(project.settings.inputs, sketch.input), flat = !this.board.element.hidden;
    sketch.editable = file === undefined;
    sketch.active = flat ? 0 : Math.min(sketch.active, sketch.curves.length);
    if (flat) this.board.draw(sketch.curves, !project.isDragging);
    sketch.draw();
    this.showSaved();
    for (const field of this.fields) field.update();
    refill(this.tools, h("div", { class: "inset" },
      sketch.hasGates && segmented("Tool", [["points", "Add points"], ["gates", "Place gates"]], sketch.tool, (tool) => {
        sketch.tool = tool;
        sketch.select(null);
      }),
      h("p", { class: "hint" }, this.hint(sketch, flat)),
      file !== undefined && button("Edit a copy of its curves", () => this.adopt(sketch, file).catch(complain))),
    ...this.curveList(sketch, flat), this.selection(sketch));
  }

  private showSaved(): void {
    const input = this.sketch?.input ?? "", isSaving = this.drawings.unsaved().some(([name]) => name === input);
    this.saved.textContent = isSaving ? "Saving…" : `Saved as ${this.project.drawingPath(input)}`;
  }

  private hint(sketch: Sketch, flat: boolean): string {
    if (sketch.tool === "gates") return "Click at the foot of the fence to place a gate. Drag one to move it.";
    if (!sketch.editable) return "These curves come from a file, which the studio will not change.";
    if (flat) return "Click to draw the right half of the section, from bottom to top. The left half mirrors it.";
    if (!isDrawn(sketch.curves)) return "Click on the ground to add points. Drag the ground to orbit.";
    return "Drag a point to move it, or a small dot to insert one. Double-click one for a bend, or click the first to close the loop.";
  }

  private async adopt(sketch: Sketch, path: string): Promise<void> {
    const curves = await this.site.curvesOf(sketch.input, path);
    this.project.change((settings) => {
      settings.drawings[sketch.input] = curves;
      delete settings.inputs[sketch.input];
    });
  }

  private curveRow(sketch: Sketch, curve: Curve, index: number): HTMLElement {
    const name = `Curve ${index + 1}`, facts = [plural(curve.knots.length, "point"), `${metres(curveLength(curve))} m`];
    const choose = button(name, () => sketch.select({ curve: index, knot: curve.knots.length - 1 }), { class: "quiet", "aria-pressed": index === sketch.active });
    choose.append(h("small", {}, facts.join(", ")));
    return h("li", {}, choose, iconButton("trash", `Delete curve ${index + 1}`, () => {
      sketch.edit((curves) => curves.splice(index, 1));
      sketch.select(null, Math.max(sketch.curves.length - 1, 0));
    }));
  }

  private curveList(sketch: Sketch, flat: boolean): Child[] {
    const { curves, active } = sketch, curve = curves.at(active);
    if (!sketch.editable || sketch.tool === "gates") return [];
    return [h("section", { class: "inset ruled" },
      curves.length > 0 && h("ul", { class: "curves" }, ...curves.map((one, index) => this.curveRow(sketch, one, index))),
      curves.length > 0 && !curve && h("p", { class: "hint" }, "The next point starts a new curve."),
      h("div", { class: "row" },
        button("Add point", () => sketch.addNext(), { title: "Enter" }, "plus"),
        !flat && button("New curve", () => sketch.select(null, curves.length), { disabled: !curve })),
      curve && curve.knots.length > 2 && toggle("Closed loop", isLoop(curve), (closed) => sketch.setClosed(active, closed)),
      isDrawn(curves) && this.saved)];
  }

  private selection(sketch: Sketch): Child {
    const { selection: at, place } = sketch;
    if (!at || !place) return null;
    const gate = "gate" in at ? sketch.gates[at.gate] : null;
    const details = "gate" in at
      ? [numberBox("Width", gate?.width, (width) => sketch.editGates((gates) => (gates[at.gate].width = width))),
        toggle("Double", gate?.leaves === "double", (double) => sketch.editGates((gates) => (gates[at.gate].leaves = double ? "double" : "single")))]
      : [segmented("Point", [["corner", "Corner"], ["smooth", "Smooth bend"]], sketch.curves[at.curve].knots[at.knot].smooth ? "smooth" : "corner",
        (kind) => sketch.setSmooth(kind === "smooth"))];
    return h("section", { class: "inset ruled" },
      h("div", { class: "row" }, h("h3", {}, "gate" in at ? `Gate ${at.gate + 1}` : `Point ${at.knot + 1}`),
        iconButton("trash", gate ? "Delete gate" : "Delete point", () => sketch.remove(), "Delete")),
      h("div", { class: "row" },
        numberBox("X", place.x, (x = place.x) => sketch.moveTo({ ...place, x })), numberBox("Y", place.y, (y = place.y) => sketch.moveTo({ ...place, y }))),
      h("div", { class: "row" }, ...details));
  }
}
