// The Export dialog. It shows the command line, and has the server do just what that would.
import type { Builder } from "../builder";
import { button, fill, h, messageOf, openDialog, refill, segmented, toggle, type Child } from "../dom";
import { own, type Project } from "../project";
import { ask, lane, send, type Order } from "../server";
import { bytesText, plural, titleOf } from "../text";
import { summaryOf } from "./findings";

const TARGET_NOTES: Record<string, string> = {
  generic: "Standard glTF, with LODs and physics shapes as extensions.",
  unity: "LODs as siblings, and collider meshes, for Unity's glTFast.",
  godot: "Physics shapes for Godot, which makes its own LODs.",
  unreal: "A file for each LOD, and UBX and UCX collision meshes.",
  web: "Standard glTF, compressed and with WebP textures.",
};

/** `saveFiles` puts the recipe and the drawings on the disk, where the command will look for them. */
export function openExport(project: Project, builder: Builder, saveFiles: () => Promise<unknown>): void {
  const targets = project.home.flags.find(({ name }) => name === "target")!.usage!.split("|");
  const name = h("input", { type: "text", id: "export-name", spellcheck: "false", oninput: () => void update() });
  const format = h("select", { "aria-label": "Format", onchange: () => void update() }, ...project.home.formats.map((value) => h("option", { value }, `.${value}`)));
  const target = h("div"), command = h("code", { tabindex: 0, "aria-label": "Command" }), outcome = h("div", { class: "outcome", role: "status" });
  const copy = button("Copy", () => attempt(copyCommand)), go = button("Export", () => attempt(() => write(false)), { class: "primary" });
  let force = false, asked = 0;
  name.value = project.recall("exportName", project.isModel ? `${project.stem}-game` : project.stem);
  format.value = project.recall("exportFormat", "glb");

  function order(): Order {
    const { source, flags } = project.order();
    return { source, flags: [...flags, ...(force ? [["force", "true"] as [string, string]] : []), ["output", `${name.value}.${format.value}`]], unsaved: [] };
  }

  function say(kind: string, ...children: Child[]): void {
    outcome.className = `outcome ${kind}`;
    fill(outcome, ...children);
  }

  async function attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      say("fail", h("p", {}, messageOf(error)));
    }
  }

  async function showCommand(): Promise<void> {
    const turn = ++asked, answer = await ask("command", order());
    if (turn === asked) fill(command, ...answer.command.split(/( )(?=-)/).map((word) => (word.length < 48 && word !== " " ? h("span", {}, word) : word)));
  }

  function update(): Promise<void> {
    const chosen = own(project.settings.options, "target") ?? own(project.recipe?.options ?? {}, "target") ?? targets[0];
    project.remember("exportName", name.value);
    project.remember("exportFormat", format.value);
    refill(target, segmented("Target", targets.map((value) => [value, titleOf(value)] as const), chosen, (value) => {
      project.set("options", "target", value === targets[0] && !project.recipe?.options.target ? undefined : value);
      void update();
    }), h("small", {}, TARGET_NOTES[chosen] ?? ""));
    copy.textContent = "Copy";
    go.disabled = !name.value.trim();
    say("", project.state.draft && h("p", {}, `Your edits to ${project.source} will be saved first.`));
    return attempt(showCommand);
  }

  async function copyCommand(): Promise<void> {
    await saveFiles();
    await showCommand();
    await navigator.clipboard.writeText(command.textContent ?? "");
    copy.textContent = "Copied";
  }

  async function write(replace: boolean): Promise<void> {
    say("", h("p", {}, builder.isCurrent ? "Writing…" : "Building…"));
    await saveFiles();
    await showCommand();
    const { written, taken, verdict, cancelled, error } = await send("export", { ...order(), lane: lane("export"), replace });
    if (cancelled) return;
    if (error || !verdict) throw new Error(error);
    if (taken.length) {
      say("warn", h("p", {}, `${taken.join(", ")} ${taken.length > 1 ? "are" : "is"} there already.`), button("Replace", () => attempt(() => write(true))));
    } else if (written.length) {
      const others = written.length > 1 ? ` and ${plural(written.length - 1, "more file")}` : "";
      say(summaryOf(verdict).status, h("p", {}, `Wrote ${written[0]}${others}, ${bytesText(verdict.fileBytes)}. ${summaryOf(verdict).text}.`));
    } else {
      say("fail", h("p", {}, `Nothing was written. It ${summaryOf(verdict).text.toLowerCase()}; see the findings, or switch on “Even if a budget fails”.`));
    }
  }

  name.addEventListener("keydown", ({ key }) => key === "Enter" && go.click());
  openDialog("Export", "export",
    h("div", { class: "form" },
      h("span", {}, "For"), target,
      h("label", { for: "export-name" }, "File"), h("div", {}, h("div", { class: "row" }, name, format), h("small", {}, `In ${project.home.folder}, the studio's folder.`)),
      h("span"), toggle("Even if a budget fails", force, (checked) => {
        force = checked;
        void update();
      }),
      h("span", {}, "Command"), h("div", {}, h("div", { class: "command" }, command, copy), h("small", {}, "Run in that folder, it writes the same bytes."))),
    h("footer", {}, outcome, go));
  name.focus();
  void update();
}
