// The screen for one recipe or model: its panels round the viewport, and the files that it follows.
import { Builder } from "./builder";
import { button, complain, fill, h, iconButton, refill, segmented } from "./dom";
import { curvesToCsv } from "./draw/curves";
import { DrawingFiles } from "./draw/drawing_files";
import { curveInputs } from "./draw/inputs";
import { DrawPanel } from "./draw/panel";
import { SiteLoader } from "./draw/site";
import { Editor } from "./panels/editor";
import { openExport } from "./panels/export";
import { FindingsPanel } from "./panels/findings";
import { newSeed, ParametersPanel } from "./panels/parameters";
import { openShortcuts } from "./panels/shortcuts";
import { stagesPanel } from "./panels/stages";
import { StatusBar } from "./panels/status";
import { openVariants } from "./panels/variants";
import { own, Project } from "./project";
import { RecipeFile } from "./recipe_file";
import { ask, lane, type Home } from "./server";
import { linkTo } from "./start";
import { extensionOf, fileName, folderOf, titleOf } from "./text";
import { Display } from "./view/display";

type Tab = "parameters" | "draw" | "stages" | "code";

const IMAGES = ["png", "jpg", "jpeg", "tga", "webp", "tif", "tiff", "psd", "bmp", "exr", "dds"];

export class Workspace {
  readonly element: HTMLElement;
  private readonly project: Project;
  private readonly builder: Builder;
  private readonly file: RecipeFile;
  private readonly drawings: DrawingFiles;
  private readonly site: SiteLoader;
  private readonly display: Display;
  private readonly status: StatusBar;
  private readonly findings: FindingsPanel;
  private readonly drawPanel: DrawPanel;
  private readonly editor: Editor;
  private readonly panels: Record<Tab, HTMLElement>;
  private readonly heading = h("div", { class: "heading" });
  private readonly tabs = h("div");
  private readonly undo = iconButton("undo", "Undo", () => this.project.undo(), "Ctrl+Z");
  private readonly redo = iconButton("redo", "Redo", () => this.project.redo(), "Ctrl+Shift+Z");
  private readonly ended = new AbortController();
  private wasReachable = true;

  constructor(home: Home, source: string) {
    const project = (this.project = new Project(home, source)), builder = (this.builder = new Builder(project));
    this.file = new RecipeFile(project);
    this.drawings = new DrawingFiles(project);
    this.display = new Display(project, builder, () => this.showTab("code"));
    this.site = new SiteLoader(project, this.display);
    this.findings = new FindingsPanel(project, builder, this.display);
    this.status = new StatusBar(builder, this.display, this.findings);
    this.drawPanel = new DrawPanel(project, this.display, this.drawings, this.site);
    this.editor = new Editor(project, this.file, builder);
    this.panels = {
      parameters: new ParametersPanel(project, () => this.showVariants()).element,
      draw: this.drawPanel.element, stages: stagesPanel(project), code: this.editor.element,
    };
    this.element = h("div", { class: "workspace" },
      h("header", { class: "bar" },
        h("a", { class: "brand", href: "#", title: "Start page" }, h("img", { src: "icon.svg", alt: "" }), "Tenon"), this.heading,
        this.undo, this.redo, iconButton("help", "Shortcuts", openShortcuts, "?"),
        button("Export…", () => this.showExport(), { class: "primary", title: "Ctrl+E" })),
      h("aside", { class: "side" }, this.tabs, ...Object.values(this.panels)),
      this.display.element, this.findings.element, this.status.element);
  }

  async start(): Promise<void> {
    const { project, builder } = this, { signal } = this.ended;
    this.showHeading();
    if (!project.isModel) await this.file.load();
    if (signal.aborted) return;
    project.changed.listen(() => signal.aborted || builder.request());
    project.moved.listen(() => history.replaceState(null, "", linkTo(project.source)));
    for (const event of [project.changed, project.described, project.moved, this.file.changed]) event.listen(() => this.showHeading());
    project.described.listen(() => this.showTab());
    builder.shown.listen(() => this.linkLooseTextures());
    addEventListener("keydown", (event) => this.pressKey(event), { signal });
    addEventListener("pagehide", () => this.leave(), { signal });
    addEventListener("beforeunload", (event) => project.kept || event.preventDefault(), { signal });
    this.showTab();
    builder.request();
    if (project.isShipped && this.file.isEdited) await this.file.copy(); // it was edited with no server
  }

  private leave(): void {
    this.project.keep();
    this.builder.stop();
  }

  dispose(): void {
    this.leave();
    this.ended.abort();
    for (const part of [this.site, this.drawPanel, this.editor, this.display, this.builder.before?.prop, this.builder.after?.prop]) part?.dispose();
  }

  private showHeading(): void {
    const { project } = this, name = project.isShipped ? titleOf(project.source) : fileName(project.source);
    document.title = `${name} – Tenon Studio`;
    fill(this.heading, h("h1", { title: project.source }, name), this.file.isEdited && h("span", { class: "badge" }, this.file.inConflict ? "In conflict: see Code" : "Unsaved"),
      h("p", {}, project.recipe?.about ?? folderOf(project.source)));
    this.undo.disabled = !project.state.past.length;
    this.redo.disabled = !project.state.future.length;
  }

  private showTab(chosen?: Tab): void {
    const { project } = this;
    const tabs: Tab[] = project.isModel ? ["stages"] : ["parameters", ...(curveInputs(project).length ? ["draw" as const] : []), "stages", "code"];
    if (chosen) project.remember("tab", chosen);
    const tab = tabs.find((name) => name === project.recall<string>("tab", "")) ?? tabs[0];
    refill(this.tabs, segmented("Panel", tabs.map((name) => [name, titleOf(name)] as const), tab, (name) => this.showTab(name), true));
    for (const [name, panel] of Object.entries(this.panels)) panel.hidden = name !== tab;
    this.element.dataset.tab = tab;
    this.drawPanel.setOpen(tab === "draw");
  }

  private showVariants(): void {
    if (this.project.recipe) openVariants(this.project, this.builder, this.display.viewport);
  }

  private showExport(): void {
    openExport(this.project, this.builder, () => Promise.all([this.file.save(), this.drawings.save()]));
  }

  /** A model that came with images, and uses none of them, is built with them once; undo takes that back. */
  private linkLooseTextures(): void {
    const { project } = this, folder = folderOf(project.source);
    if (this.builder.before?.verdict?.textureBytes !== 0 || !folder.startsWith("imported/") || project.recall("linked", false)) return;
    project.remember("linked", true);
    const top = folder.split("/").slice(0, 2).join("/");
    if (project.home.files.some(({ path }) => path.startsWith(`${top}/`) && IMAGES.includes(extensionOf(path)))) project.set("options", "textures", top);
  }

  private pressKey(event: KeyboardEvent): void {
    const target = event.target as HTMLElement, { project } = this, key = event.key.toLowerCase();
    if (event.defaultPrevented || event.altKey || document.querySelector("dialog[open]")) return;
    const isTyping = target.isContentEditable || target.matches("input[type=text], input[type=search]");
    const hasTyped = target.isContentEditable || (target instanceof HTMLInputElement && isTyping && target.value !== target.defaultValue);
    const withControl = { s: () => this.file.save().catch(complain), e: () => this.showExport() };
    const travels = hasTyped ? {} : { z: () => (event.shiftKey ? project.redo() : project.undo()), y: () => project.redo() };
    const plain = isTyping || target.matches("select") ? {} : {
      ...this.display.shortcuts, "?": openShortcuts, n: () => newSeed(project), v: () => this.showVariants(),
    };
    const action = own<(() => unknown) | undefined>(event.ctrlKey || event.metaKey ? { ...withControl, ...travels } : plain, key);
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** Asks how far the build is, and follows files that other programs have saved. */
  async poll(): Promise<void> {
    const { project, builder } = this, drawn = Object.entries(project.state.drawingFiles);
    const recipe = project.isShipped || project.isModel ? null : project.source;
    const inputs = [...builder.read.keys(), ...Object.values(project.settings.inputs), ...(project.isModel ? [project.source] : [])];
    const paths = [...new Set([...inputs, ...drawn.map(([, { path }]) => path), ...(recipe ? [recipe] : [])])];
    const resumes = !this.wasReachable;
    this.wasReachable = false;
    const { versions, stage } = await ask("poll", { paths, of: lane("view") });
    this.wasReachable = true;
    if (this.ended.signal.aborted) return;
    const now = (path: string) => versions[paths.indexOf(path)];
    const changed = inputs.filter((path) => path !== recipe && now(path) !== (builder.read.get(path) ?? now(path)));
    for (const path of inputs) builder.read.set(path, now(path));
    this.status.setStep(stage);
    if (changed.length || resumes) {
      builder.requestAfresh();
      this.site.reload();
      this.drawings.saveSoon();
    }
    if (recipe && recipe === project.source && now(recipe) !== this.file.version) await this.file.notice(now(recipe));
    for (const [input, { path, version }] of drawn) if (now(path) !== version) await this.drawings.notice(input);
  }

  private get files(): [string, string][] {
    const { project } = this;
    const drawn = Object.entries(project.settings.drawings).map(([input, curves]): [string, string] => [project.drawingPath(input), curvesToCsv(curves)]);
    return project.isModel || (project.isShipped && !this.file.isEdited) ? drawn : [[`${project.stem}.lua`, this.file.text], ...drawn];
  }

  get hasFiles(): boolean {
    return this.files.length > 0;
  }

  /** For when the server has stopped. */
  download(): void {
    for (const [path, text] of this.files) h("a", { href: URL.createObjectURL(new Blob([text])), download: fileName(path) }).click();
  }
}
