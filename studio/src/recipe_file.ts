// A recipe's text in the page and on the disk, either of which may change. Neither ever overwrites
// changes in the other.
import { complain, Signal, toast } from "./dom";
import type { Project } from "./project";
import { ask, saveAsNew, send, Unreachable } from "./server";
import { withoutExtension } from "./text";

const TYPING_MS = 250;

export class RecipeFile {
  readonly changed = new Signal();
  private disk = { text: "", version: "", lineEnd: "\n" };
  private typing = 0;
  /** The read, save or copy that is under way. They take turns. */
  private queue: Promise<unknown> = Promise.resolve();
  private copying = false;

  constructor(private readonly project: Project) {}

  get text(): string {
    return this.project.state.draft?.text ?? this.disk.text;
  }

  get version(): string {
    return this.disk.version;
  }

  get isEdited(): boolean {
    return this.project.state.draft !== null;
  }

  get inConflict(): boolean {
    const { draft } = this.project.state;
    return draft !== null && draft.version !== this.disk.version;
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work).finally(() => this.changed.emit());
    this.queue = done.catch(() => {});
    return done;
  }

  private async read(): Promise<void> {
    const { text, version } = await ask("read", { path: this.project.source });
    const old = this.disk, { draft } = this.project.state;
    this.disk = { text: text.replace(/\r\n?/g, "\n"), version, lineEnd: text.includes("\r\n") ? "\r\n" : "\n" };
    if (draft?.version === old.version && old.text === this.disk.text) draft.version = version; // only touched
    this.setText(this.text);
  }

  private setText(text: string): void {
    const { state } = this.project;
    state.draft = text === this.disk.text ? null : { text, version: state.draft?.version ?? this.disk.version };
    this.project.keepSoon();
  }

  /** Edits that the browser has kept outlive their file. */
  async load(): Promise<void> {
    await this.inTurn(() => this.read().catch((error) => (this.isEdited ? this.keepDeleted() : Promise.reject(error))));
  }

  /** The disk has another version: it is loaded, unless there are edits, which makes a conflict. */
  notice(version: string): Promise<void> {
    return this.inTurn(async () => {
      const old = this.disk.text;
      if (version === this.disk.version) return;
      if (version) await this.read();
      else this.keepDeleted();
      if (!this.isEdited && old !== this.disk.text) this.project.touch();
    });
  }

  private keepDeleted(): void {
    this.project.state.draft = { text: this.text, version: "" };
    this.disk = { ...this.disk, text: "", version: "" };
    this.project.keepSoon();
  }

  edit(text: string): void {
    this.setText(text);
    this.changed.emit();
    clearTimeout(this.typing);
    if (this.project.isShipped) this.copy().catch((error) => error instanceof Unreachable || complain(error));
    else this.typing = setTimeout(() => this.project.touch(), TYPING_MS);
  }

  /** The copy differs from the shipped text in a few lines, and what was typed meanwhile is kept. */
  async copy(): Promise<void> {
    if (this.copying) return;
    this.copying = true;
    await this.inTurn(async () => {
      const shipped = this.disk.text.split("\n");
      const { path } = await ask("copy", { source: this.project.source });
      const { text, version } = await ask("read", { path });
      const edited = text.split("\n").reduce((all, line, i) => (line === shipped[i] ? all : all.replace(shipped[i], () => line)), this.text);
      this.project.state.draft = null;
      this.project.moveTo(path);
      this.disk = { text, version, lineEnd: "\n" };
      this.setText(edited);
      this.project.touch();
      toast(`You are now editing a copy, ${path}.`);
    }).finally(() => (this.copying = false));
  }

  private onDisk(text: string): string {
    return text.replaceAll("\n", this.disk.lineEnd);
  }

  save(): Promise<void> {
    return this.inTurn(async () => {
      const { draft } = this.project.state;
      if (!draft || this.project.isShipped) return;
      const answer = await send("save", { path: this.project.source, version: draft.version }, this.onDisk(draft.text));
      if (answer.conflict) await this.read();
      if (answer.error) throw new Error(answer.error);
      const newest = this.text;
      this.disk = { ...this.disk, text: draft.text, version: answer.version };
      this.project.state.draft = null;
      this.setText(newest);
    });
  }

  /** Ends a conflict: the page's text is saved beside the file, and one of the two stays open. */
  keepBoth(open: "mine" | "theirs"): Promise<void> {
    return this.inTurn(async () => {
      const { path } = await saveAsNew(`${withoutExtension(this.project.source)}-mine`, ".lua", this.onDisk(this.text));
      this.project.state.draft = null;
      if (open === "mine") this.project.moveTo(path);
      await this.read();
      this.project.touch();
      toast(`Your version is saved as ${path}.`);
    });
  }
}
