// The flat pane beside the viewport: a map's image, or a UV layout. It pans and zooms.
import { Vector2, type BufferGeometry, type Material, type Mesh, type Texture } from "three";
import { fill, h } from "../dom";
import { lightmapSet, mapOf, type MapName } from "./looks";
import type { Prop } from "./prop";
import type { Look } from "./viewport";

/** One square of texture space. It is painted from 0 to 1, and `pixel` is a pixel's size in that. */
interface Page { name: string; paint(pen: CanvasRenderingContext2D, pixel: number): void }

function groupBy<K>(prop: Prop, keyOf: (mesh: Mesh, material: Material) => K | null): Map<K, Mesh[]> {
  const groups = new Map<K, Mesh[]>();
  for (const mesh of prop.drawn()) {
    const key = keyOf(mesh, prop.materials.get(mesh)!);
    if (key !== null) (groups.get(key) ?? groups.set(key, []).get(key)!).push(mesh);
  }
  return groups;
}

/** With only one of its channels, if the map has that one alone. */
function channelImage({ image }: Texture, channels: string): CanvasImageSource {
  const source = image as ImageBitmap, channel = "rgb".indexOf(channels[0]);
  if (channels === "rgb") return source;
  const canvas = new OffscreenCanvas(source.width, source.height), pen = canvas.getContext("2d", { willReadFrequently: true })!;
  pen.drawImage(source, 0, 0);
  const pixels = pen.getImageData(0, 0, canvas.width, canvas.height), { data } = pixels;
  for (let i = 0; i < data.length; i += 4) data[i] = data[i + 1] = data[i + 2] = data[i + channel];
  pen.putImageData(pixels, 0, 0);
  return canvas;
}

function mapPages(prop: Prop, map: MapName): Page[] {
  return [...groupBy(prop, (_, material) => mapOf(material, map).texture?.source ?? null).values()].map(([mesh]) => {
    const material = prop.materials.get(mesh)!, { texture, channels } = mapOf(material, map), { width, height } = texture!.image as ImageBitmap;
    let image: CanvasImageSource | undefined;
    return { name: `${material.name || "Material"}, ${width} × ${height}`, paint: (pen) => pen.drawImage((image ??= channelImage(texture!, channels)), 0, 0, 1, 1) };
  });
}

/** In batches, since a canvas slows down on one long path. Overlaps show as a stronger fill. */
function traceTriangles(geometry: BufferGeometry, set: number, texture: Texture | null): Path2D[] {
  const uvs = geometry.getAttribute(set ? `uv${set}` : "uv"), { index } = geometry, uv = new Vector2(), paths: Path2D[] = [];
  texture?.updateMatrix();
  for (let corner = 0; corner < (index ?? uvs).count; corner++) {
    const vertex = index ? index.getX(corner) : corner;
    uv.set(uvs.getX(vertex), uvs.getY(vertex));
    if (texture) uv.applyMatrix3(texture.matrix);
    if (corner % 300 === 0) paths.push(new Path2D());
    const path = paths[paths.length - 1];
    path[corner % 3 ? "lineTo" : "moveTo"](uv.x, uv.y);
    if (corner % 3 === 2) path.closePath();
  }
  return paths;
}

function layoutPage(prop: Prop, name: string, meshes: Mesh[], isLightmap: boolean): Page {
  const trace = (mesh: Mesh) => {
    const material = prop.materials.get(mesh)!;
    return traceTriangles(mesh.geometry, isLightmap ? lightmapSet(mesh, material)! : 0, isLightmap ? null : mapOf(material, "color").texture);
  };
  let paths: Path2D[] | undefined;
  return {
    name,
    paint(pen, pixel) {
      paths ??= [...new Map(meshes.map((mesh) => [mesh.geometry, mesh])).values()].flatMap(trace);
      Object.assign(pen, { fillStyle: "#7fb4f030", strokeStyle: "#a9cdf7", lineWidth: 0.6 * pixel, lineJoin: "bevel" });
      for (const path of paths) {
        pen.fill(path);
        pen.stroke(path);
      }
    },
  };
}

/** A page for each texture, or for each part's lightmap. The loader makes a part of several materials a group. */
function layoutPages(prop: Prop, isLightmap: boolean): Page[] {
  const part = (mesh: Mesh) => (mesh.userData.name === undefined && mesh.parent ? mesh.parent : mesh);
  const shape = (mesh: Mesh) => (part(mesh) === mesh ? mesh : (part(mesh).children[0] as Mesh)).geometry ?? mesh.geometry;
  const groups = groupBy<unknown>(prop, (mesh, material) => {
    if (isLightmap) return lightmapSet(mesh, material) === null ? null : shape(mesh);
    return mesh.geometry.hasAttribute("uv") ? (mapOf(material, "color").texture?.source ?? "plain") : null;
  });
  return [...groups.values()].map((meshes) =>
    layoutPage(prop, (isLightmap ? part(meshes[0]).name : prop.materials.get(meshes[0])!.name) || "Unnamed", meshes, isLightmap));
}

export class FlatPane {
  private readonly canvas = h("canvas", { tabindex: 0, role: "img", "aria-label": "Flat view" });
  private readonly chooser = h("select", { "aria-label": "Which square", onchange: () => this.draw() });
  private readonly nothing = h("p", { class: "empty" });
  readonly element = h("div", { class: "flat", hidden: true }, this.canvas, this.chooser, this.nothing);
  private pages: Page[] = [];
  private zoom = 1;
  private pan = new Vector2();
  private nextFrame = 0;

  constructor() {
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    this.canvas.addEventListener("pointerdown", (event) => this.canvas.setPointerCapture(event.pointerId));
    this.canvas.addEventListener("pointermove", (event) => event.buttons && this.move(1, new Vector2(event.movementX, event.movementY)));
    this.canvas.addEventListener("dblclick", () => this.move(1 / this.zoom, this.pan.clone().divideScalar(-this.zoom)));
    this.canvas.addEventListener("wheel", (event) => {
      const factor = Math.exp(-event.deltaY / 600), { clientWidth, clientHeight } = this.canvas;
      event.preventDefault();
      this.move(factor, new Vector2(event.offsetX - clientWidth / 2, event.offsetY - clientHeight / 2).multiplyScalar(1 - factor));
    }, { passive: false });
    this.canvas.addEventListener("keydown", ({ key }) => {
      const [x, y] = { ArrowLeft: [40, 0], ArrowRight: [-40, 0], ArrowUp: [0, 40], ArrowDown: [0, -40] }[key] ?? [0, 0];
      this.move({ "+": 1.25, "=": 1.25, "-": 0.8 }[key] ?? 1, new Vector2(x, y));
    });
  }

  /** `waiting` says that a build is still to come, which may bring what is missing. */
  show(prop: Prop | undefined, { view, map }: Look, waiting: boolean): void {
    this.element.hidden = view !== "maps" && view !== "uv" && view !== "lightmap";
    this.pages = this.element.hidden || !prop ? [] : view === "maps" ? mapPages(prop, map) : layoutPages(prop, view === "lightmap");
    const chosen = Math.max(this.chooser.selectedIndex, 0);
    fill(this.chooser, ...this.pages.map(({ name }) => h("option", {}, name)));
    this.chooser.selectedIndex = Math.min(chosen, this.pages.length - 1);
    this.chooser.hidden = this.pages.length === 0;
    this.nothing.hidden = this.pages.length > 0;
    const missing = view === "maps" ? "texture for that map" : view === "uv" ? "UVs" : "lightmap UVs";
    this.nothing.textContent = waiting ? "Waiting for the build…" : `This prop has no ${missing}.`;
    this.draw();
  }

  private move(factor: number, shift: Vector2): void {
    if (this.zoom * factor < 0.05 || this.zoom * factor > 100) return;
    this.zoom *= factor;
    this.pan.multiplyScalar(factor).add(shift);
    this.nextFrame ||= requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas, page = this.pages[this.chooser.selectedIndex];
    this.nextFrame = 0;
    Object.assign(this.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    if (!page || !width) return;
    const pen = this.canvas.getContext("2d")!, side = this.zoom * Math.min(width - 32, height - 190);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate((width - side) / 2 + this.pan.x, (height - side) / 2 + this.pan.y);
    pen.scale(side, side);
    Object.assign(pen, { fillStyle: "#0e1012", strokeStyle: "#4a515a", lineWidth: 1 / side });
    pen.fillRect(0, 0, 1, 1);
    pen.strokeRect(0, 0, 1, 1);
    page.paint(pen, 1 / side);
  }
}
