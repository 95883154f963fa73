// Keeps the prop up to date: geometry at once, then quick textures, then the full build.
import { messageOf, Signal } from "./dom";
import type { Project } from "./project";
import { lane, send, sendWhile, Unreachable, type Order, type Verdict } from "./server";
import { loadProp, type Prop } from "./view/prop";

export type Stage = "check" | "geometry" | "textures" | "build";

const REST_MS = 160; // a drag that pauses for this long gets its textures
const PATIENCE_MS = 1000; // geometry that has taken this long is cancelled, not waited for

export interface Result { prop: Prop; stage: Stage; verdict?: Verdict; notes: string[] }

export class Builder {
  readonly progressed = new Signal();
  readonly shown = new Signal();
  /** What the newest change still waits for; the first is running. */
  pending: Stage[] = [];
  error: string | null = null;
  /** The last good prop, of any stage; and a model as it was found. */
  after: Result | null = null;
  before: Result | null = null;
  /** Of the last full build. It is out of date unless `isCurrent`. */
  verdict: Verdict | null = null;
  isCurrent = false;
  /** The files that the builds read, with their versions. */
  readonly read = new Map<string, string>();
  private turn = 0;
  private shapingSince: number | null = null;
  private overtaken = false;
  private checked = "";

  constructor(private readonly project: Project) {}

  get stages(): Stage[] {
    return this.project.isModel ? ["check", "build"] : ["geometry", "textures", "build"];
  }

  /** A drag asks faster than geometry comes, so each answer is shown, and the latest asked next. */
  request(): void {
    this.isCurrent = false;
    this.overtaken = this.shapingSince !== null;
    if (this.shapingSince === null) return void this.run();
    const turn = this.turn;
    setTimeout(() => turn === this.turn && this.overtaken && this.run(), this.shapingSince + PATIENCE_MS - performance.now());
    this.progressed.emit();
  }

  /** For when a file has changed. */
  requestAfresh(): void {
    this.checked = "";
    this.request();
  }

  stop(): void {
    this.turn++;
    this.shapingSince = null;
    if (this.pending.length) send("cancel", { lane: lane("view") }).catch(() => {});
  }

  private async run(): Promise<void> {
    const turn = ++this.turn;
    this.overtaken = false;
    this.pending = this.stages.filter((stage) => stage !== "check" || this.checked !== JSON.stringify(this.orderFor(stage)));
    try {
      while (this.pending.length) {
        this.progressed.emit();
        await this.take(this.pending[0], turn);
        if (turn !== this.turn || this.overtaken) break;
        this.pending.shift();
        if (this.project.isDragging) await new Promise((wake) => setTimeout(wake, REST_MS));
        if (turn !== this.turn) break;
      }
    } catch (error) {
      if (turn === this.turn && !this.overtaken) this.error = error instanceof Unreachable ? null : messageOf(error);
    }
    if (turn !== this.turn) return;
    this.shapingSince = null;
    if (this.overtaken) return this.run();
    this.pending = [];
    this.progressed.emit();
  }

  /** A check takes only the flags that say how the file is read. */
  private orderFor(stage: Stage): Order {
    const order = this.project.order(), { flags } = this.project.home;
    const reads = (name: string) => flags.some((flag) => flag.name === name && flag.group === "Reading");
    return stage === "check" ? { ...order, flags: order.flags.filter(([name]) => reads(name)) } : order;
  }

  private async take(stage: Stage, turn: number): Promise<void> {
    const order = this.orderFor(stage);
    this.shapingSince = stage === "geometry" ? performance.now() : null;
    const answer = await sendWhile(() => turn === this.turn, stage, { ...order, lane: lane("view") });
    if (turn !== this.turn) return;
    if (stage === this.stages[0] && !answer.error) this.read.clear();
    for (const [path, version] of answer.read ?? []) this.read.set(path, version);
    if (answer.recipe) this.project.describe(answer.recipe);
    this.overtaken ||= JSON.stringify(order.flags) !== JSON.stringify(this.orderFor(stage).flags);
    if (answer.error) throw new Error(answer.error);
    const prop = await loadProp(answer.bytes);
    if (turn !== this.turn) return prop.dispose();
    this.shapingSince = null;
    if (stage === "check") this.checked = JSON.stringify(order);
    this.accept({ prop, stage, verdict: answer.verdict, notes: answer.notes });
  }

  private accept(result: Result): void {
    const side = result.stage === "check" ? "before" : "after";
    this[side]?.prop.dispose();
    this[side] = result;
    this.error = null;
    if (result.stage === "build") {
      this.verdict = result.verdict ?? null;
      this.isCurrent = true;
    }
    this.shown.emit();
  }
}
