// The list of keys and gestures.
import { h, openDialog } from "../dom";

const SHORTCUTS: Record<string, [string, string][]> = {
  Anywhere: [
    ["Ctrl+Z, Ctrl+Shift+Z", "Undo, redo"], ["Ctrl+S", "Save the recipe"], ["Ctrl+E", "Export"], ["N", "New seed"], ["V", "Variants"],
    ["1 to 7", "Views"], ["F", "Frame the prop"], ["T", "View from above"], ["Esc, then Tab", "Leave the code"]],
  Viewport: [["Drag, arrows", "Orbit"], ["Right-drag, Shift+arrows", "Pan"], ["Wheel, + and -", "Zoom"]],
  Drawing: [
    ["Enter", "Add a point"], ["[ and ]", "Choose a point"], ["Arrows", "Move it"], ["S", "Corner or bend"], ["Delete", "Delete it"],
    ["C", "Close the loop"], ["Esc", "Choose none"]],
};

export function openShortcuts(): void {
  openDialog("Shortcuts", "shortcuts", h("div", {}, ...Object.entries(SHORTCUTS).map(([title, rows]) =>
    h("section", {}, h("h3", {}, title), h("dl", {}, ...rows.map(([keys, action]) => h("div", {}, h("dt", {}, action), h("dd", {}, h("kbd", {}, keys)))))))));
}
