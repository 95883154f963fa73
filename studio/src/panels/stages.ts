// The Stages tab: the command's own flags, as the server lists them.
import { fill, h } from "../dom";
import type { Project } from "../project";
import { flagField, group, type Field } from "./fields";

/** A recipe takes --triangles from among a model's flags, and a model has no use for these. */
const FOR_RECIPES_ONLY = ["hidden-density", "mapping", "tile-size"];
const OPEN_AT_FIRST = ["Mesh", "Textures", "LODs"];

export function stagesPanel(project: Project): HTMLElement {
  const element = h("div", { class: "panel", role: "tabpanel", "aria-label": "Stages" });
  const flags = project.home.flags.filter(({ name, modelsOnly }) => (project.isModel ? !FOR_RECIPES_ONLY.includes(name) : !modelsOnly || name === "triangles"));
  let fields: Field[] = [];
  const remake = () => {
    fields = flags.map((flag) => flagField(project, flag));
    fill(element, ...[...new Set(flags.map((flag) => flag.group))].map((title) =>
      group(project, title, fields.filter((_, i) => flags[i].group === title), OPEN_AT_FIRST.includes(title))));
  };
  project.described.listen(remake);
  project.changed.listen(() => fields.forEach((field) => field.update()));
  remake();
  return element;
}
