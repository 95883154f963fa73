// The Parameters tab, made from what the recipe declares.
import { button, fill, h, iconButton } from "../dom";
import { curveInputs, terrainInputs } from "../draw/inputs";
import type { Project } from "../project";
import type { Parameter } from "../server";
import { titleOf } from "../text";
import { fileField, group, parameterField, type Field } from "./fields";

const FEW = 10, MANY = 20; // parameters
const SURFACE = /^(seed|tint|wear|finish|paint|colou?r|wood|timber|material|mapping)$/;

export function randomSeed(): string {
  return String(2 + Math.floor(Math.random() * 99998));
}

export function newSeed(project: Project): void {
  if (project.recipe) project.set("parameters", "seed", randomSeed());
}

/** Recipes declare no groups, so a word that several names start with makes one: post_height and
 * post_width are the Post's. In a long list, one that shares no word goes with the one before it. */
function groupNames(parameters: Parameter[]): string[] {
  const wordsOf = (name: string) => name.split("_").map((word) => word.replace(/(?<!s)s$/, ""));
  const firsts = parameters.map(({ name }) => wordsOf(name)[0]), isLong = parameters.length > MANY;
  const shared = firsts.filter((word) => parameters.length > FEW && firsts.filter((other) => other === word).length >= (isLong ? 3 : 2));
  let last = "shape";
  return parameters.map(({ name, type, help }) => {
    if (SURFACE.test(name) || type === "color") return "surface";
    if (name.endsWith("_adjust")) return "overall";
    if (isLong && /\bwear/.test(help)) return "wear";
    return (last = wordsOf(name).find((word) => shared.includes(word)) ?? (isLong ? last : "shape"));
  });
}

export class ParametersPanel {
  private readonly groups = h("div");
  private readonly filter = h("input", { type: "search", placeholder: "Find a parameter", "aria-label": "Find a parameter", hidden: true, oninput: () => this.narrow() });
  private readonly resetAll = iconButton("reset", "Reset all parameters", () => this.project.change((settings) => (settings.parameters = {})));
  readonly element: HTMLElement;
  private fields: Field[] = [];
  private declared = "";

  constructor(private readonly project: Project, showVariants: () => void) {
    this.element = h("div", { class: "panel", role: "tabpanel", "aria-label": "Parameters" },
      h("div", { class: "inset" },
        h("div", { class: "row" }, button("New seed", () => newSeed(project), { title: "N" }, "dice"), button("Variants", showVariants, { title: "V" }, "sheet"), this.resetAll),
        this.filter),
      this.groups);
    project.described.listen(() => this.remake());
    project.changed.listen(() => this.update());
  }

  private remake(): void {
    const { project } = this, { parameters, inputs } = project.recipe!, declared = JSON.stringify([parameters, inputs]);
    if (declared === this.declared) return;
    this.declared = declared;
    const names = groupNames(parameters), groups = new Map<string, Field[]>(names.map((name) => [name, []]));
    parameters.forEach((parameter, i) => {
      const short = parameter.name.replace(new RegExp(`^${names[i].replace(/\W/g, "")}_|_adjust$`), "");
      groups.get(names[i])!.push(parameterField(project, parameter, titleOf(short)));
    });
    const drawn = curveInputs(project), elsewhere = drawn.length ? [...drawn, ...terrainInputs(project)] : [];
    const files = inputs.filter((input) => !elsewhere.includes(input)).map((input) => fileField(project, input));
    if (files.length) groups.set("your own files", files);
    this.fields = [...groups.values()].flat();
    this.filter.hidden = parameters.length <= MANY;
    fill(this.groups, ...[...groups].map(([name, fields], i) => group(project, titleOf(name), fields, this.filter.hidden || i === 0)));
    this.update();
  }

  private update(): void {
    for (const field of this.fields) field.update();
    this.resetAll.disabled = Object.keys(this.project.settings.parameters).length === 0;
  }

  private narrow(): void {
    const words = this.filter.value.toLowerCase().split(/[\s_]+/).filter(Boolean);
    for (const { element } of this.fields) element.hidden = !words.every((word) => `${element.dataset.name} ${element.textContent}`.toLowerCase().includes(word));
    this.groups.querySelectorAll("details").forEach((details, i) => {
      details.hidden = !details.querySelector(".field:not([hidden])");
      details.open = words.length > 0 || this.project.recall(`group ${details.firstChild?.textContent}`, i === 0);
    });
  }
}
