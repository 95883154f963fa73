// The page as a whole: which screen shows, files that are dropped on it, and a server that stops.
import "./style.css";
import { button, complain, fill, h, messageOf } from "./dom";
import { ask, connection, Unreachable, type Home } from "./server";
import { linkTo, startPage } from "./start";
import { droppedFiles, importFiles, mainFile, refreshFiles, type Upload } from "./upload";
import { Workspace } from "./workspace";

const POLL_MS = 500;

const notice = h("div", { class: "notice", role: "alert", hidden: true });
const screen = h("div", { class: "screen" });
let workspace: Workspace | null = null;

function showFailure(error: unknown): void {
  fill(screen, h("main", { class: "failure" }, h("h1", {}, "That could not be opened"), h("p", {}, messageOf(error)), h("a", { href: "#" }, "Back to the start page")));
}

async function showScreen(home: Home): Promise<void> {
  const { hash } = location;
  workspace?.dispose();
  workspace = null;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  await refreshFiles(home).catch(() => {});
  if (hash !== location.hash || workspace) return;
  if (hash.length < 2) return fill(screen, startPage(home, (uploads) => openUploads(home, uploads).catch(complain)));
  workspace = new Workspace(home, decodeURIComponent(hash.slice(1)));
  fill(screen, workspace.element);
  await workspace.start();
}

async function openUploads(home: Home, uploads: Upload[]): Promise<void> {
  const main = mainFile(home, uploads);
  if (main) location.hash = linkTo(await importFiles(home, uploads, main));
  else if (uploads.length) throw new Error(`There is no model or recipe in that. Tenon reads ${home.modelExtensions.slice(0, 8).join(", ")} and more.`);
}

function acceptDrops(home: Home): void {
  const veil = h("div", { class: "veil", hidden: true },
    h("p", {}, h("strong", {}, "Drop a model, or a folder with its textures"), h("small", {}, `Up to ${home.uploadLimit / 2 ** 20} MiB for each file`)));
  const follow = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation(); // or the editor would take a file for text
    veil.hidden = event.type === "drop" || (event.type === "dragleave" && !event.relatedTarget);
    if (event.type === "drop") droppedFiles(event.dataTransfer).then((uploads) => openUploads(home, uploads)).catch(complain);
  };
  document.body.append(veil);
  for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) addEventListener(type, follow, true);
}

function showConnection(): void {
  notice.hidden = connection.alive;
  fill(notice, h("p", {}, h("strong", {}, "The studio has stopped. "),
    "This browser keeps your work: run tenon studio in the same folder, on the same port, and open the address that it prints."),
  workspace?.hasFiles && button("Download my files", () => workspace?.download()));
}

async function poll(): Promise<void> {
  try {
    if (!document.hidden) await (workspace ? workspace.poll() : ask("poll", { paths: [], of: "" }));
  } catch (error) {
    if (!(error instanceof Unreachable)) complain(error);
  }
  setTimeout(poll, POLL_MS);
}

async function main(): Promise<void> {
  document.body.append(notice, screen);
  connection.changed.listen(showConnection);
  const home = await ask("home", {});
  const isFirstVisit = sessionStorage.getItem(location.pathname) === null;
  sessionStorage.setItem(location.pathname, "");
  if (home.source && isFirstVisit && !location.hash) history.replaceState(null, "", linkTo(home.source));
  addEventListener("hashchange", () => showScreen(home).catch(showFailure));
  acceptDrops(home);
  void poll();
  await showScreen(home);
}

main().catch(showFailure);
