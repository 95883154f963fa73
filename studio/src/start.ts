// The start page: the folder's own recipes and models, and the catalogue as pictures.
import { button, fill, h, icon } from "./dom";
import type { FolderFile, Home } from "./server";
import { bytesText, count, fileName, folderOf, titleOf } from "./text";
import { pickFiles, type Upload } from "./upload";

const FIRST_FILES = 8; // shown until more are asked for, so that the catalogue stays in sight

export function linkTo(source: string): string {
  return `#${encodeURIComponent(source)}`;
}

function fileCard({ path, kind, bytes }: FolderFile): HTMLElement {
  const details = [kind === "model" ? bytesText(bytes) : "Recipe", folderOf(path)].filter(Boolean).join(" · ");
  return h("a", { class: "file", href: linkTo(path), title: path }, icon(kind === "model" ? "model" : "recipe"),
    h("span", {}, h("strong", {}, fileName(path)), h("small", {}, details)));
}

function recipeCard({ name, about }: Home["catalogue"][number]): HTMLElement {
  const picture: HTMLElement = h("img", { src: `${name}.webp`, alt: "", onerror: () => picture.replaceWith(icon("model")) });
  return h("a", { class: "card", href: linkTo(name) },
    h("span", { class: "picture" }, picture), h("strong", {}, titleOf(name)), h("small", {}, about));
}

export function startPage(home: Home, openUploads: (uploads: Upload[]) => unknown): HTMLElement {
  const files = h("div", { class: "files" }), cards = h("div", { class: "cards" }), more = h("p", { class: "more" });
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search", oninput: () => list(false) });
  const sources = home.files.filter(({ kind }) => kind !== "other");
  const recipes = home.catalogue.map((recipe) => ({ words: `${recipe.name} ${titleOf(recipe.name)} ${recipe.about}`, card: recipeCard(recipe) }));

  function list(all: boolean): void {
    const matches = (text: string) => text.toLowerCase().includes(search.value.trim().toLowerCase());
    const found = sources.filter(({ path }) => matches(path)), shown = all ? found : found.slice(0, FIRST_FILES);
    const chosen = recipes.filter(({ words }) => matches(words));
    const none = sources.length ? "No file matches." : "No recipes or models here yet. Drop a model on this page, or start from the catalogue.";
    fill(files, ...shown.map(fileCard), !found.length && h("p", { class: "empty" }, none));
    fill(more, shown.length < found.length && button(`Show all ${count(found.length)}`, () => list(true), { class: "quiet" }),
      !home.complete && h("small", {}, "This folder is too large to list in full. Start the studio nearer to your files."));
    fill(cards, ...chosen.map(({ card }) => card), !chosen.length && h("p", { class: "empty" }, "No recipe matches."));
  }

  list(false);
  document.title = "Tenon Studio";
  return h("div", { class: "start" },
    h("header", { class: "bar" }, h("span", { class: "brand" }, h("img", { src: "icon.svg", alt: "" }), h("h1", {}, "Tenon Studio")), search),
    h("main", {},
      h("section", { "aria-label": "This folder" },
        h("header", {}, h("h2", {}, "In this folder"), h("p", {}, home.folder),
          button("Open a model…", () => pickFiles("files").then(openUploads), {}, "upload"),
          button("Open a folder…", () => pickFiles("folder").then(openUploads))),
        files, more),
      h("section", { "aria-label": "Catalogue" },
        h("header", {}, h("h2", {}, "Catalogue"), h("p", {}, "Pick a prop, and make it yours with sliders.")), cards)));
}
