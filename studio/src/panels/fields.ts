// A labelled control for each kind of parameter, input and flag. The server parses every value.
import { complain, fill, h, iconButton, type Child } from "../dom";
import { own, type Project } from "../project";
import type { Flag, Input, Parameter } from "../server";
import { sentence, titleOf } from "../text";
import { importFiles, mainFile, pickFiles, refreshFiles } from "../upload";

export interface Field { element: HTMLElement; update(): void }

/** A setting as text. Its fallback applies while it is not set. */
interface Binding { name: string; fallback: string; get(): string | undefined; set(text: string | undefined, gesture?: string): void }
interface Control { beside?: Child; below?: Child; show(text: string): void }

let nextId = 0;

function bind(project: Project, kind: "parameters" | "inputs" | "options", name: string, fallback: string): Binding {
  return {
    name, fallback, get: () => own(project.settings[kind], name),
    set: (text, gesture) => project.set(kind, name, text === fallback ? undefined : text, gesture),
  };
}

function field(binding: Binding, label: string, help: string, make: (id: string) => Control): Field {
  const id = `field-${nextId++}`, control = make(id);
  const reset = iconButton("reset", `Reset ${titleOf(binding.name).toLowerCase()}`, () => {
    binding.set(undefined);
    document.getElementById(id)?.focus();
  });
  const element = h("div", { class: "field", "data-name": binding.name },
    h("div", { class: "line" }, h("label", { for: id, title: binding.name }, label), reset, control.beside), control.below,
    help && h("small", { id: `${id}-help` }, sentence(help)));
  if (help) element.querySelector(`#${id}`)?.setAttribute("aria-describedby", `${id}-help`);
  const update = () => {
    element.classList.toggle("changed", binding.get() !== undefined);
    control.show(binding.get() ?? binding.fallback);
  };
  update();
  return { element, update };
}

/** What is being typed is left alone until the value itself changes. */
function textBox(binding: Binding, id: string, placeholder: string): { box: HTMLInputElement; show(text: string): void } {
  const show = (text: string) => (box.value = box.defaultValue = text === placeholder ? "" : text);
  const box: HTMLInputElement = h("input", {
    id, type: "text", placeholder, spellcheck: "false", autocomplete: "off",
    onchange: () => {
      binding.set(box.value.trim() || undefined);
      show(binding.get() ?? binding.fallback);
    },
  });
  return { box, show: (text) => (text === placeholder ? "" : text) !== box.defaultValue && show(text) };
}

function textControl(binding: Binding, id: string, unit: string, isWide: boolean, placeholder = /^(auto|none)$/.exec(binding.fallback)?.[0] ?? ""): Control {
  const { box, show } = textBox(binding, id, placeholder);
  return { [isWide ? "below" : "beside"]: h("span", { class: isWide ? "number wide" : "number" }, box, unit && h("span", {}, unit === "deg" ? "°" : unit)), show };
}

/** Null for a range that is open, or too wide for a slider to be of use. */
export function sliderRange({ type, min, max }: Parameter): { min: number; max: number; step: number } | null {
  if ((type !== "number" && type !== "integer") || min === null || max === null || max <= min || max - min > 5000) return null;
  return { min, max, step: type === "integer" ? 1 : 10 ** Math.floor(Math.log10((max - min) / 50)) };
}

function numberControl(project: Project, binding: Binding, id: string, parameter: Parameter): Control {
  const text = textControl(binding, id, parameter.unit, false), range = sliderRange(parameter);
  if (!range) return text;
  const slider: HTMLInputElement = h("input", {
    type: "range", ...range, "aria-label": titleOf(parameter.name), oninput: () => binding.set(slider.value, id), onchange: () => project.settle(),
  });
  return {
    beside: text.beside, below: slider,
    show(value) {
      text.show(value);
      slider.classList.toggle("automatic", value === "auto");
      slider.value = Number.isFinite(Number(value)) ? value : slider.min;
      slider.style.setProperty("--fill", `${(100 * (slider.valueAsNumber - range.min)) / (range.max - range.min)}%`);
    },
  };
}

function switchControl(binding: Binding, id: string): Control {
  const box: HTMLInputElement = h("input", { id, type: "checkbox", role: "switch", onchange: () => binding.set(String(box.checked)) });
  return { beside: box, show: (text) => (box.checked = text === "true") };
}

function choiceControl(binding: Binding, id: string, choices: string[]): Control {
  const options = [...new Set([...(choices.includes(binding.fallback) ? [] : [binding.fallback]), ...choices])];
  const menu: HTMLSelectElement = h("select", { id, onchange: () => binding.set(menu.value) },
    ...options.map((value) => h("option", { value }, value || "default")));
  return { beside: menu, show: (text) => (menu.value = text) };
}

function colorControl(project: Project, binding: Binding, id: string): Control {
  const text = textControl(binding, id, "", false);
  const well: HTMLInputElement = h("input", {
    type: "color", "aria-label": `Pick ${binding.name}`, oninput: () => binding.set(well.value, id), onchange: () => project.settle(),
  });
  return {
    beside: h("span", { class: "color" }, well, text.beside),
    show(value) {
      text.show(value);
      well.value = /^#[0-9a-f]{6}$/i.test(value) ? value : "#808080";
    },
  };
}

export function parameterField(project: Project, parameter: Parameter, label = titleOf(parameter.name)): Field {
  const { name, type, unit, choices, help } = parameter, binding = bind(project, "parameters", name, parameter.default);
  const { element, update } = field(binding, label, help, (id) => {
    if (type === "boolean") return switchControl(binding, id);
    if (choices) return choiceControl(binding, id, choices);
    if (type === "color") return colorControl(project, binding, id);
    return type === "numbers" || type === "string" ? textControl(binding, id, unit, true) : numberControl(project, binding, id, parameter);
  });
  return {
    element,
    update() {
      update();
      element.inert = project.isOverridden(name);
    },
  };
}

/** One of the folder's files, or a new one that is copied into it. */
function fileControl(project: Project, binding: Binding, id: string): Control {
  const { home } = project;
  const list = () => {
    const chosen = binding.get() ?? "", paths = home.files.map(({ path }) => path).filter((path) => !/\.(lua|bin|mtl)$/i.test(path));
    fill(menu, ...[...new Set(["", ...paths, chosen])].map((value) => h("option", { value }, value || "none")));
    menu.value = menu.title = chosen;
  };
  const upload = async () => {
    const uploads = await pickFiles("files");
    if (uploads.length) binding.set(await importFiles(home, uploads, mainFile(home, uploads) ?? uploads[0]));
  };
  const menu: HTMLSelectElement = h("select", { id, onchange: () => binding.set(menu.value), onfocus: () => refreshFiles(home).then(list, () => {}) });
  return {
    below: h("div", { class: "row" }, menu, iconButton("upload", `Upload a file for ${binding.name}`, () => upload().catch(complain))),
    show: (text) => (menu.value !== text || !menu.length) && list(),
  };
}

export function fileField(project: Project, { name, help }: Input): Field {
  const binding = bind(project, "inputs", name, "");
  return field(binding, titleOf(name), help, (id) => fileControl(project, binding, id));
}

/** A flag's help ends with its default in brackets, unless the recipe has another. */
export function flagField(project: Project, { name, usage, help }: Flag): Field {
  const [, words = help, stated = ""] = /^(.*) \(([^()]*)\)$/.exec(help) ?? [];
  const usual = own(project.recipe?.options ?? {}, name) ?? own(project.recipe?.options ?? {}, name.replaceAll("-", "_")) ?? stated;
  const choices = usage && /^[-a-z]+(\|[-a-z]+)+$/.test(usage) ? usage.split("|") : null, isShort = usual.length <= 9;
  const binding = bind(project, "options", name, !usage ? usual || "false" : choices?.includes(usual) ? usual : "");
  const examples = usage?.includes(",") ? `, as in ${usage.replaceAll("|", ", or ").toLowerCase()}` : "";
  return field(binding, titleOf(name), (isShort || usual !== stated ? words : help) + examples, (id) => {
    if (!usage) return switchControl(binding, id);
    if (choices) return choiceControl(binding, id, choices);
    if (usage === "FILE") return fileControl(project, binding, id);
    const unit = { M: "m", PX: "px", PX_PER_M: "px/m" }[usage.split("|")[0]] ?? "";
    return textControl(binding, id, unit, /,|DIR|PATH|NAMES|STEPS/.test(usage), isShort || usual !== stated ? usual : "");
  });
}

/** It folds, and the project remembers that. */
export function group(project: Project, title: string, fields: Field[], isOpen = true): HTMLDetailsElement {
  const key = `group ${title}`;
  const element: HTMLDetailsElement = h("details", { class: "group", open: project.recall(key, isOpen) },
    h("summary", { onclick: () => project.remember(key, !element.open) }, title), ...fields.map((one) => one.element));
  return element;
}
