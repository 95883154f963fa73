// Fetches a recipe's terrain whenever what places it has changed.
import type { Project } from "../project";
import { ask, lane, sendWhile, type Order } from "../server";
import type { Display } from "../view/display";
import { Terrain } from "../view/terrain";
import { curvesFromCsv, type Curve } from "./curves";
import { terrainInputs } from "./inputs";

export class SiteLoader {
  private loaded = "";
  private disposed = false;

  constructor(private readonly project: Project, private readonly display: Display) {
    for (const event of [project.changed, project.described]) event.listen(() => void this.load().catch(() => (this.loaded = "")));
  }

  dispose(): void {
    this.disposed = true;
  }

  reload(): void {
    this.loaded = "";
    this.load().catch(() => (this.loaded = ""));
  }

  /** With only the terrain and its own parameters, so that nothing else can fail before it is read. */
  private terrainOrder(): Order | null {
    const order = this.project.order(), names = terrainInputs(this.project).map(({ name }) => name);
    const flags = order.flags.filter(([flag, value]) => names.some((name) => value.startsWith(flag === "input" ? `${name}=` : `${name}_`)));
    return flags.some(([flag]) => flag === "input") ? { ...order, flags, unsaved: order.unsaved.filter(([path]) => path === order.source) } : null;
  }

  private async load(): Promise<void> {
    const order = this.terrainOrder(), key = JSON.stringify(order?.flags ?? []);
    if (key === this.loaded || !this.project.recipe) return;
    this.loaded = key;
    const site = order && (await sendWhile(() => key === this.loaded, "site", { ...order, lane: lane("site") }));
    if (key !== this.loaded || this.disposed) return;
    this.display.setTerrain(site?.terrain ? new Terrain(site.terrain, site.bytes) : null);
  }

  /** A file's curves as the recipe has placed them. One that the studio saved keeps its bends. */
  async curvesOf(input: string, path: string): Promise<Curve[]> {
    const order = this.project.order(), isPlaced = order.flags.some(([flag, value]) => flag === "set" && value.startsWith(`${input}_`));
    const ours = !isPlaced && /\.csv$/i.test(path) && curvesFromCsv((await ask("read", { path })).text);
    if (ours) return ours;
    const { curves } = await ask("site", { ...order, lane: lane("curves") });
    if (!curves[input]?.length) throw new Error(`The recipe has read no curves from ${path}.`);
    return curves[input].map(({ points, closed }) => ({ closed, knots: points.map(([x, y, z]) => ({ x, y, z, smooth: false })) }));
  }
}
