// Which of a recipe's inputs can be drawn, and drawn on. A recipe does not declare what its inputs
// hold, so their names and help are all there is to go by.
import type { Project } from "../project";
import type { Input } from "../server";

export function curveInputs(project: Project): Input[] {
  return project.recipe?.inputs.filter(({ name, help }) => /^(path|profile)$/.test(name) || /\bcurves?\b/i.test(help)) ?? [];
}

export function isProfile({ name, help }: Input): boolean {
  return /profile|section/i.test(`${name} ${help}`);
}

export function terrainInputs(project: Project): Input[] {
  return project.recipe?.inputs.filter(({ name, help }) => /^(ground|terrain)$/.test(name) || /height map/i.test(help)) ?? [];
}
