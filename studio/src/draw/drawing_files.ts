// Saves each drawing as a CSV of its own, soon after it changes.
import { complain, Signal, toast } from "../dom";
import { own, type Project } from "../project";
import { ask, saveAsNew, send, Unreachable } from "../server";
import { curvesToCsv, isDrawn } from "./curves";

const PAUSE_MS = 500;

export class DrawingFiles {
  readonly saved = new Signal();
  private timer = 0;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly project: Project) {
    project.changed.listen(() => this.saveSoon());
    this.saveSoon();
  }

  saveSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save().catch((error) => error instanceof Unreachable || complain(error)), PAUSE_MS);
  }

  /** The inputs whose drawings differ from their files, with the text to write. */
  unsaved(): [string, string][] {
    return Object.entries(this.project.settings.drawings)
      .filter(([, curves]) => isDrawn(curves))
      .map(([input, curves]): [string, string] => [input, curvesToCsv(curves)])
      .filter(([input, text]) => own(this.project.state.drawingFiles, input)?.text !== text);
  }

  private inTurn(work: () => Promise<unknown>): Promise<unknown> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  save(): Promise<unknown> {
    return this.inTurn(() => Promise.all(this.unsaved().map(([input, text]) => this.saveOne(input, text))));
  }

  private async saveOne(input: string, text: string): Promise<void> {
    const old = own(this.project.state.drawingFiles, input);
    const answer = old && (await send("save", { path: old.path, version: old.version }, text));
    if (answer?.error && !answer.conflict) throw new Error(answer.error);
    const { path, version } = old && answer && !answer.conflict
      ? { path: old.path, version: answer.version }
      : await saveAsNew(`${this.project.stem}-${input}`, ".csv", text);
    if (answer?.conflict) toast(`Another program has changed ${old?.path}, so your drawing is saved as ${path}.`);
    this.project.state.drawingFiles[input] = { path, version, text };
    this.project.keepSoon();
    this.saved.emit();
  }

  /** A file that another program has changed is no longer ours: it becomes a plain input. */
  notice(input: string): Promise<unknown> {
    return this.inTurn(async () => {
      const file = own(this.project.state.drawingFiles, input);
      if (!file || this.unsaved().some(([name]) => name === input)) return;
      const [version] = (await ask("poll", { paths: [file.path], of: "" })).versions;
      if (version === file.version) return;
      delete this.project.state.drawingFiles[input];
      if (version && isDrawn(own(this.project.settings.drawings, input))) this.project.set("inputs", input, file.path);
      else this.saveSoon();
    });
  }
}
