// The Code tab: the recipe in CodeMirror, with its error on its line.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, indentOnInput, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Annotation, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers, WidgetType, type DecorationSet } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Builder } from "../builder";
import { button, complain, h, refill, type Child } from "../dom";
import type { Project } from "../project";
import type { RecipeFile } from "../recipe_file";

const colors = HighlightStyle.define([
  { tag: tags.keyword, color: "#d9a5e8" }, { tag: tags.string, color: "#a9d18e" }, { tag: tags.number, color: "#f0b670" },
  { tag: tags.comment, color: "#8a939e" }, { tag: tags.standard(tags.variableName), color: "#86bdf2" }]);

class ErrorNote extends WidgetType {
  constructor(private readonly message: string) {
    super();
  }

  toDOM(): HTMLElement {
    return h("div", { class: "error-note" }, this.message);
  }
}

const fromDisk = Annotation.define<boolean>();
const setError = StateEffect.define<DecorationSet>();
const errorField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) => effects.find((effect) => effect.is(setError))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** The least change from one text to another, so that the cursor and the scroll stay where they are. */
function difference(old: string, text: string): { from: number; to: number; insert: string } {
  let from = 0, tail = 0;
  while (from < old.length && old[from] === text[from]) from++;
  while (tail < Math.min(old.length, text.length) - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

export class Editor {
  private readonly bar = h("div");
  private readonly view: EditorView;
  readonly element: HTMLElement;
  private marked: string | null = null;

  constructor(private readonly project: Project, private readonly file: RecipeFile, private readonly builder: Builder) {
    this.view = new EditorView({
      extensions: [
        lineNumbers(), history(), drawSelection(), highlightActiveLine(), highlightSelectionMatches(), bracketMatching(), indentOnInput(),
        StreamLanguage.define(lua), syntaxHighlighting(colors), errorField, EditorView.lineWrapping, EditorView.theme({}, { dark: true }),
        EditorView.contentAttributes.of({ "aria-label": "Recipe" }),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((one) => one.annotation(fromDisk))) file.edit(state.doc.toString());
        })],
    });
    this.element = h("div", { class: "editor", role: "tabpanel", "aria-label": "Code" }, this.bar, this.view.dom);
    file.changed.listen(() => this.update());
    builder.progressed.listen(() => this.markError());
  }

  dispose(): void {
    this.view.destroy();
  }

  private update(): void {
    const old = this.view.state.doc.toString(), { text } = this.file;
    const annotations = [fromDisk.of(true), Transaction.addToHistory.of(false)];
    if (old !== text) this.view.dispatch({ changes: difference(old, text), annotations });
    this.bar.className = this.file.inConflict ? "file-bar conflict" : "file-bar";
    refill(this.bar, ...this.barContents());
  }

  private barContents(): Child[] {
    const { project, file } = this;
    if (project.isShipped)
      return [h("p", {}, "This recipe ships with Tenon. Typing makes a copy in your folder."), button("Make a copy", () => file.copy().catch(complain))];
    if (file.inConflict)
      return [h("p", { role: "alert" }, `Another program has saved ${project.source} while you had changes here. Both versions will be kept. Which one do you want open?`),
        button("Mine, as a copy", () => file.keepBoth("mine").catch(complain)), button("Theirs", () => file.keepBoth("theirs").catch(complain))];
    return [h("p", {}, project.source),
      button(file.isEdited ? "Save" : "Saved", () => file.save().catch(complain), { disabled: !file.isEdited, title: "Ctrl+S", "data-key": "save" })];
  }

  /** An error starts with its place: "stool.lua:12: ...". */
  private markError(): void {
    const { error } = this.builder, { doc } = this.view.state, name = this.project.isShipped ? `${this.project.source}.lua` : this.project.source;
    if (error === this.marked) return;
    this.marked = error;
    const [, number, message] = (error?.startsWith(`${name}:`) && /^(\d+): (.*)/s.exec(error.slice(name.length + 1))) || [];
    const line = number ? doc.line(Math.min(Math.max(Number(number), 1), doc.lines)) : null;
    const marks = line ? [Decoration.line({ class: "error-line" }).range(line.from),
      Decoration.widget({ widget: new ErrorNote(message), block: true, side: 1 }).range(line.to)] : [];
    const reveal = line && !this.view.hasFocus ? [EditorView.scrollIntoView(line.from, { y: "center" })] : [];
    this.view.dispatch({ effects: [setError.of(Decoration.set(marks)), ...reveal] });
  }
}
