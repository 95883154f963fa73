// Elements and common widgets. Strings only ever become text nodes, so no file's name or message
// can become markup.

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => unknown)>;

function furnish<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (name.startsWith("aria-") && value !== undefined) element.setAttribute(name, String(value));
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** An attribute such as `onclick` adds a listener. */
export function h<K extends keyof HTMLElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) {
  return furnish(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

let pressed: Node | null = null;
const postponed = new Map<Element, Child[]>();

function release(): void {
  pressed = null;
  for (const [element, children] of postponed) refill(element, ...children);
}

addEventListener("pointerdown", ({ target }) => (pressed = target as Node), true);
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(release), true);
addEventListener("click", release);

/** The same for controls that may be in use. It waits for a click on one of them to end, and the
 * keyboard's focus moves to the new element that has the same `data-key`. */
export function refill(element: Element, ...children: Child[]): void {
  if (element.contains(pressed)) return void postponed.set(element, children);
  postponed.delete(element);
  const key = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  fill(element, ...children);
  if (key) element.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

const ICONS = {
  undo: "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
  redo: "m10 3 3 3-3 3m3-3H6.5a3.5 3.5 0 0 0 0 7H9",
  reset: "M3 3v3.5h3.5M3.3 6.5A5 5 0 1 1 3.4 10",
  close: "m4 4 8 8m0-8-8 8",
  plus: "M8 3v10M3 8h10",
  dice: "M4 2.5h8L13.5 4v8L12 13.5H4L2.5 12V4zM5.5 5.3v.5M8 7.8v.5m2.5 2v.5",
  sheet: "M2.5 2.5h4.5V7H2.5zM9 2.5h4.5V7H9zM2.5 9H7v4.5H2.5zM9 9h4.5v4.5H9z",
  frame: "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10",
  top: "M8 2v7M5.5 6.5 8 9l2.5-2.5M2 13.5l2-2.5h8l2 2.5z",
  figure: "M8 2a1.3 1.3 0 1 0 .01 0M4.5 7h7M8 7v3l-2 4m2-4 2 4",
  upload: "M8 10V2.5M5 5.5l3-3 3 3M2.5 10v3.5h11V10",
  trash: "M3 4.5h10m-6.5 0v-2h3v2m-5 0 .5 9h6l.5-9",
  help: "M6 6a2 2 0 1 1 3 1.7c-.7.4-1 .8-1 1.6M8 12h.01",
  model: "M8 1.8l5.5 3v6.4L8 14.2l-5.5-3V4.8zM2.5 4.8 8 7.8l5.5-3M8 7.8v6.4",
  recipe: "M5.5 4.5 2 8l3.5 3.5m5-7L14 8l-3.5 3.5",
};
export type IconName = keyof typeof ICONS;

export function icon(name: IconName): SVGElement {
  return svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
}

export function button(label: string, onclick: () => unknown, more: Attributes = {}, picture?: IconName) {
  return h("button", { type: "button", "data-key": label, onclick, ...more }, picture && icon(picture), label);
}

export function iconButton(name: IconName, label: string, onclick: () => unknown, keys?: string) {
  const title = keys ? `${label} (${keys})` : label;
  return h("button", { type: "button", class: "quiet square", "aria-label": label, "data-key": label, title, onclick }, icon(name));
}

/** One of a few choices, as a radio group or as tabs. The arrow keys move through them. */
export function segmented<T extends string>(
  label: string, choices: readonly (readonly [T, string])[], chosen: T, choose: (value: T) => void, tabs = false,
): HTMLElement {
  const step = (event: KeyboardEvent, from: number) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const next = buttons[(from + by + buttons.length) % buttons.length];
    next.focus();
    next.click();
  };
  const buttons = choices.map(([value, text], index) => button(text, () => choose(value), {
    role: tabs ? "tab" : "radio", [tabs ? "aria-selected" : "aria-checked"]: value === chosen, "data-key": `${label} ${value}`,
    tabindex: value === chosen ? 0 : -1, onkeydown: (event: KeyboardEvent) => step(event, index),
  }));
  return h("div", { class: tabs ? "tabs" : "segmented", role: tabs ? "tablist" : "radiogroup", "aria-label": label }, ...buttons);
}

export function toggle(label: string, checked: boolean, change: (checked: boolean) => void): HTMLElement {
  const box: HTMLInputElement = h("input", { type: "checkbox", role: "switch", checked, "data-key": label, onchange: () => change(box.checked) });
  return h("label", { class: "toggle" }, box, label);
}

/** A modal dialog, which removes itself when it is closed. */
export function openDialog(title: string, kind: string, ...children: Child[]): HTMLDialogElement {
  const dialog: HTMLDialogElement = h("dialog", { class: kind, "aria-label": title, onclose: () => dialog.remove() },
    h("header", {}, h("h2", {}, title), iconButton("close", "Close", () => dialog.close(), "Esc")), ...children);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

const toasts = h("div", { class: "toasts", role: "status" });

export function toast(message: string, kind: "note" | "fail" = "note"): void {
  const item: HTMLElement = h("div", { class: `toast ${kind}`, onclick: () => item.remove() }, message);
  document.body.append(toasts);
  toasts.append(item);
  setTimeout(() => item.remove(), kind === "fail" ? 12000 : 5000);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function complain(error: unknown): void {
  toast(messageOf(error), "fail");
}

/** Calls its listeners when something has happened. */
export class Signal {
  private readonly listeners: (() => void)[] = [];

  listen(listener: () => void): void {
    this.listeners.push(listener);
  }

  emit(): void {
    for (const listener of this.listeners) listener();
  }
}
