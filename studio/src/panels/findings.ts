// The verdict in full: what is wrong and where, then notes, then the budgets that passed.
import type { Builder } from "../builder";
import { button, h, iconButton, refill, Signal, type Child } from "../dom";
import type { Project } from "../project";
import type { Budget, Finding, Verdict } from "../server";
import { count, plural, sentence, titleOf } from "../text";
import type { Display } from "../view/display";

const FIRST_FINDINGS = 6;
const WIDE_PX = 1600; // a screen with room for the panel from the start

export function summaryOf({ budgets }: Verdict): { status: "pass" | "warn" | "fail"; text: string } {
  const [fails, warns] = ["fail", "warn"].map((status) => budgets.filter((budget) => budget.status === status).length);
  if (fails) return { status: "fail", text: `Fails ${plural(fails, "budget")}` };
  return warns ? { status: "warn", text: `Sound, with ${plural(warns, "warning")}` } : { status: "pass", text: "Sound" };
}

export class FindingsPanel {
  readonly element = h("aside", { class: "findings", "aria-label": "Findings" });
  readonly toggled = new Signal();
  private chosen: Finding | null = null;
  private readonly unfolded = new Set<string>();
  private listed: Verdict | null | undefined;

  constructor(private readonly project: Project, private readonly builder: Builder, private readonly display: Display) {
    this.element.hidden = !project.recall("findings", project.isModel || innerWidth >= WIDE_PX);
    for (const event of [display.changed, builder.progressed]) event.listen(() => this.update());
    this.update();
  }

  private get isOfCheck(): boolean {
    return this.display.result?.stage === "check";
  }

  get verdict(): Verdict | null {
    return this.isOfCheck ? (this.display.result?.verdict ?? null) : this.builder.verdict;
  }

  /** Whether the verdict is of the settings as they now are. */
  get isCurrent(): boolean {
    return this.isOfCheck ? !this.builder.pending.includes("check") : this.builder.isCurrent;
  }

  toggle(): void {
    this.element.hidden = !this.element.hidden;
    this.project.remember("findings", !this.element.hidden);
    if (this.element.hidden) this.choose(null);
    this.toggled.emit();
  }

  private choose(finding: Finding | null): void {
    this.chosen = finding;
    this.display.viewport.mark(finding);
    this.list();
  }

  private update(): void {
    const verdict = this.isCurrent ? this.verdict : null;
    if (verdict === this.listed && verdict) return;
    this.listed = verdict;
    if (this.chosen) this.choose(null);
    else this.list();
  }

  private findingRow(finding: Finding, key: string): HTMLElement {
    const isChosen = finding === this.chosen;
    return h("li", {}, h("button", { type: "button", class: "finding", "data-key": key, "aria-pressed": isChosen, onclick: () => this.choose(isChosen ? null : finding) },
      finding.part && h("strong", {}, finding.part), h("span", {}, finding.part ? finding.message : sentence(finding.message)),
      finding.minor && h("small", {}, "Minor: no player would notice")));
  }

  private budgetSection({ name, status, measured, limit, advice, findings, unlisted }: Budget): HTMLElement {
    const shown = this.unfolded.has(name) ? findings : findings.slice(0, FIRST_FINDINGS);
    const unfold = () => {
      this.unfolded.add(name);
      this.list();
    };
    return h("section", { class: "budget" },
      h("h3", {}, h("span", { class: `dot ${status}`, role: "img", "aria-label": status }), titleOf(name)),
      h("small", {}, `Measured ${measured}; allowed ${limit}`),
      h("ul", {}, ...shown.map((finding, i) => this.findingRow(finding, `${name} ${i}`))),
      shown.length < findings.length
        ? button(`Show ${count(findings.length - shown.length)} more`, unfold, { class: "quiet", "data-key": `${name} ${shown.length}` })
        : unlisted > 0 && h("small", {}, `And ${count(unlisted)} more`),
      advice && h("p", { class: "hint" }, sentence(advice)));
  }

  private contents(verdict: Verdict): Child[] {
    const troubled = ["fail", "warn", "pass"].flatMap((status) =>
      verdict.budgets.filter((budget) => budget.status === status && (status !== "pass" || budget.findings.length > 0)));
    const passed = verdict.budgets.filter(({ status }) => status === "pass"), notes = this.display.result?.notes ?? [];
    return [
      ...troubled.map((budget) => this.budgetSection(budget)),
      notes.length > 0 && h("section", { class: "budget" }, h("h3", {}, "Notes"), ...notes.map((note) => h("p", { class: "hint" }, sentence(note)))),
      h("details", { class: "group", open: !troubled.length }, h("summary", {}, `${plural(passed.length, "budget")} passed`),
        h("dl", {}, ...passed.map(({ name, measured, limit }) =>
          h("div", { title: `Allowed: ${limit}` }, h("dt", {}, titleOf(name)), h("dd", {}, measured)))))];
  }

  private list(): void {
    const verdict = this.listed, summary = verdict && summaryOf(verdict);
    const title = this.project.isModel ? (this.isOfCheck || !this.display.result ? "Findings, as it came" : "Findings, once built") : "Findings";
    const waiting = this.builder.pending.length ? "The verdict comes with the full build." : "There is no verdict until it builds.";
    refill(this.element, h("header", {}, h("h2", {}, title), iconButton("close", "Hide findings", () => this.toggle())),
      h("div", { class: "panel" }, summary ? h("p", { class: `summary ${summary.status}` }, summary.text) : h("p", { class: "empty" }, waiting),
        ...(verdict ? this.contents(verdict) : [])));
  }
}
