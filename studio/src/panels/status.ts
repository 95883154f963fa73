// The bar that is always in sight: the prop's costs, what is still pending, and the verdict.
import { Vector3 } from "three";
import type { Builder, Stage } from "../builder";
import { fill, h } from "../dom";
import { bytesText, count, metres } from "../text";
import type { Display } from "../view/display";
import { summaryOf, type FindingsPanel } from "./findings";

const STAGE_NAMES: Record<Stage, string> = { check: "Check", geometry: "Geometry", textures: "Quick textures", build: "Full build" };

export class StatusBar {
  private readonly figures = h("dl", { class: "figures" });
  private readonly stages = h("ol", { class: "stages", "aria-label": "Progress" });
  private readonly verdict = h("button", { type: "button", onclick: () => this.findings.toggle(), title: "Show or hide the findings" });
  readonly element = h("footer", { class: "status" }, this.figures, this.stages, h("span", { role: "status" }, this.verdict));
  private step: string | null = null;

  constructor(private readonly builder: Builder, private readonly display: Display, private readonly findings: FindingsPanel) {
    for (const event of [builder.progressed, display.changed, findings.toggled]) event.listen(() => this.update());
    this.update();
  }

  /** The step that the server has reached, such as "bake". */
  setStep(step: string | null): void {
    if (step === this.step) return;
    this.step = step;
    this.update();
  }

  private update(): void {
    const { builder, findings } = this, { pending } = builder, error = !this.display.awaitsPath && builder.error;
    const summary = findings.isCurrent && findings.verdict && summaryOf(findings.verdict);
    this.showFigures();
    fill(this.stages, ...builder.stages.map((stage) => {
      const state = pending[0] === stage ? "running" : pending.includes(stage) || !(pending.length || builder.isCurrent) ? "waiting" : "done";
      return h("li", { class: state, "aria-label": `${STAGE_NAMES[stage]}: ${state}` }, STAGE_NAMES[stage],
        state === "running" && stage === "build" && this.step && `: ${this.step}`);
    }));
    this.verdict.className = `verdict ${summary ? summary.status : error ? "fail" : "pending"}`;
    this.verdict.textContent = summary ? summary.text : error ? "Did not build" : "Verdict pending";
    this.verdict.setAttribute("aria-expanded", String(!findings.element.hidden));
  }

  /** Only a full build knows its draw calls and its file, so until then the last ones show dimmed. */
  private showFigures(): void {
    const { result } = this.display, { verdict, isCurrent } = this.findings, size = result?.prop.bounds.getSize(new Vector3());
    const old = this.display.side === "both" && result?.stage === "build" ? this.builder.before?.verdict : undefined;
    const figure = (name: string, text: string | undefined | null, isStale: boolean, before?: string) =>
      h("div", { class: isStale ? "stale" : "" }, h("dt", {}, name), h("dd", {}, before && `${before} → `, text ?? "–"));
    fill(this.figures,
      figure("Triangles", result && count(result.verdict?.triangles ?? result.prop.triangles), false, old && count(old.triangles)),
      figure("Draw calls", verdict && count(verdict.drawCalls), !isCurrent, old && count(old.drawCalls)),
      figure("Size", size && `${[size.x, size.z, size.y].map(metres).join(" × ")} m`, false),
      figure("File", verdict && bytesText(verdict.fileBytes), !isCurrent, old && bytesText(old.fileBytes)));
  }
}
