// A sheet of variants to pick from. Each shows first in plain colours, and then with quick textures.
import type { Builder } from "../builder";
import { button, fill, h, messageOf, openDialog, toggle } from "../dom";
import { own, type Project, type Settings } from "../project";
import { lane, sendWhile } from "../server";
import { rounded, titleOf } from "../text";
import { loadProp } from "../view/prop";
import type { Viewport } from "../view/viewport";
import { sliderRange } from "./fields";
import { randomSeed } from "./parameters";

const TILES = 8;
const VARIED = 4; // the first sliders, which a recipe starts with because they matter most
const SPREAD = 0.2; // of a slider's range, each way

function vary(project: Project, sliders: boolean): Settings {
  const settings = structuredClone(project.settings), { parameters } = settings;
  parameters.seed = randomSeed();
  for (const parameter of sliders ? project.recipe!.parameters.filter(sliderRange).slice(0, VARIED) : []) {
    const { min, max, step } = sliderRange(parameter)!, value = Number(own(parameters, parameter.name) ?? parameter.default);
    const low = Math.max(value - SPREAD * (max - min), min), high = Math.min(value + SPREAD * (max - min), max);
    const drawn = rounded(Math.round((low + Math.random() * (high - low)) / step) * step, 9);
    if (Number.isFinite(drawn)) parameters[parameter.name] = String(Math.min(Math.max(drawn, min), max));
  }
  return settings;
}

/** The sheet takes the viewport's lane while it is open, so the prop's own build starts again after. */
export function openVariants(project: Project, builder: Builder, viewport: Viewport): void {
  const sheet = h("div", { class: "sheet" }), wasBuilt = builder.pending.length === 0;
  let round = 0, isPicked = false;

  function tile(settings: Settings) {
    const picture = h("canvas", { width: 400, height: 300 }), changes = Object.entries(settings.parameters)
      .filter(([name, value]) => name !== "seed" && value !== own(project.settings.parameters, name));
    const note = h("small", {}, changes.map(([name, value]) => `${titleOf(name.replace(/_adjust$/, ""))}\u00a0${value}`).join(", "));
    const pick = () => {
      round++;
      isPicked = true;
      dialog.close();
      project.change((current) => (current.parameters = settings.parameters));
    };
    const element = h("button", { type: "button", class: "variant", "aria-busy": true, onclick: pick }, picture, h("strong", {}, `Seed ${settings.parameters.seed}`), note);
    return { settings, picture, note, element };
  }

  async function deal(): Promise<void> {
    const mine = ++round, tiles = Array.from({ length: TILES }, () => tile(vary(project, project.recall("varySliders", true))));
    fill(sheet, ...tiles.map(({ element }) => element));
    for (const stage of ["geometry", "textures"] as const) {
      for (const { settings, picture, note, element } of tiles.filter(({ element }) => !element.disabled)) {
        try {
          const { bytes, error } = await sendWhile(() => mine === round, stage, { ...project.order(settings), lane: lane("view") });
          if (error) throw new Error(error);
          const prop = await loadProp(bytes);
          if (mine === round) viewport.portray(prop, picture);
          prop.dispose();
        } catch (error) {
          element.disabled = true;
          note.textContent = messageOf(error);
        }
        if (mine !== round) return;
        element.setAttribute("aria-busy", "false");
      }
    }
  }

  const dialog = openDialog("Variants", "variants", sheet, h("footer", {},
    toggle("Vary the main sliders too", project.recall("varySliders", true), (sliders) => {
      project.remember("varySliders", sliders);
      void deal();
    }), button("Show others", deal, {}, "dice")));
  dialog.addEventListener("close", () => {
    round++;
    if (!wasBuilt && !isPicked && viewport.element.isConnected) builder.request();
  });
  builder.stop();
  void deal();
}
