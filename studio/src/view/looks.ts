// The materials that show a prop's wire, UVs and maps in place of its own.
import {
  CanvasTexture, Color, MeshBasicMaterial, MeshLambertMaterial, MeshStandardMaterial, RepeatWrapping, SRGBColorSpace,
  type Material, type Mesh, type Texture,
} from "three";
import { texturesOf, type Prop } from "./prop";

export const VIEWS = [
  ["lit", "Lit"], ["wire", "Wire"], ["checker", "Checker"], ["maps", "Maps"], ["uv", "UVs"], ["lightmap", "Lightmap"], ["collider", "Collider"],
] as const;
export type View = (typeof VIEWS)[number][0];

export const MAPS = [
  ["color", "Colour"], ["normal", "Normal"], ["occlusion", "Occlusion"], ["roughness", "Roughness"], ["metal", "Metal"], ["emission", "Emission"],
] as const;
export type MapName = (typeof MAPS)[number][0];

/** A map's texture, the channels that it uses, and what multiplies it or stands in for it. */
export interface MapSource { texture: Texture | null; channels: "rgb" | "rrr" | "ggg" | "bbb"; factor: Color }

export function mapOf(material: Material, name: MapName): MapSource {
  const from = material instanceof MeshStandardMaterial ? material : new MeshStandardMaterial();
  const basic = material instanceof MeshBasicMaterial ? material : from, grey = (value: number) => new Color(value, value, value);
  switch (name) {
    case "color": return { texture: basic.map, channels: "rgb", factor: basic.color };
    case "normal": return { texture: from.normalMap, channels: "rgb", factor: from.normalMap ? grey(1) : new Color(0.5, 0.5, 1) };
    case "occlusion": return { texture: from.aoMap, channels: "rrr", factor: grey(1) };
    case "roughness": return { texture: from.roughnessMap, channels: "ggg", factor: grey(from.roughness) };
    case "metal": return { texture: from.metalnessMap, channels: "bbb", factor: grey(from.metalness) };
    case "emission": return { texture: from.emissiveMap, channels: "rgb", factor: from.emissive };
  }
}

/** Unlit. Data is shown as it is stored, so the output's sRGB encoding is undone in advance. */
function mapMaterial(material: Material, name: MapName): Material {
  const { texture, channels, factor } = mapOf(material, name), isData = name !== "color" && name !== "emission";
  const shown = new MeshBasicMaterial({ map: texture, color: factor, toneMapped: false, side: material.side });
  if (name === "color") shown.setValues({ alphaTest: material.alphaTest, vertexColors: material.vertexColors });
  const code = isData ? `diffuseColor = sRGBTransferEOTF(vec4(diffuseColor.${channels}, 1.0));` : "";
  shown.customProgramCacheKey = () => code;
  shown.onBeforeCompile = (shader) => (shader.fragmentShader = shader.fragmentShader.replace("#include <map_fragment>", `$&\n${code}`));
  return shown;
}

/** The first UV set after 0 that no texture samples; null if there is none. */
export function lightmapSet(mesh: Mesh, material: Material): number | null {
  const sampled = texturesOf(material).map(({ channel }) => channel);
  return [1, 2, 3].find((set) => mesh.geometry.hasAttribute(`uv${set}`) && !sampled.includes(set)) ?? null;
}

function checkerTexture(): Texture {
  const cells = 32, side = 16, canvas = new OffscreenCanvas(cells * side, cells * side), pen = canvas.getContext("2d")!;
  for (let row = 0; row < cells; row++) {
    for (let column = 0; column < cells; column++) {
      pen.fillStyle = (row + column) % 2 ? `hsl(${170 + 2.5 * column} 22% ${32 + row / 2}%)` : "#c4c8cd";
      pen.fillRect(column * side, row * side, side, side);
    }
  }
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, wrapS: RepeatWrapping, wrapT: RepeatWrapping, anisotropy: 4 });
}

const clay = new MeshLambertMaterial({ color: 0x8e949c, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 });
const checker = checkerTexture();
const checkers = [0, 1, 2, 3].map((channel) => new MeshLambertMaterial({ map: Object.assign(checker.clone(), { channel }) }));

export const wire = new MeshBasicMaterial({ color: 0x101214, wireframe: true, transparent: true, opacity: 0.75 });

export function dress(prop: Prop, view: View, map: MapName): void {
  const maps = new Map<Material, Material>();
  const lookOf = (mesh: Mesh, material: Material): Material => {
    if (view === "lit") return material;
    if (view === "maps") return maps.get(material) ?? maps.set(material, mapMaterial(material, map)).get(material)!;
    if (view === "wire" || view === "collider") return clay;
    const set = view === "lightmap" ? lightmapSet(mesh, material) : mesh.geometry.hasAttribute("uv") ? 0 : null;
    return set === null ? clay : checkers[set];
  };
  for (const [mesh, material] of prop.materials) mesh.material = lookOf(mesh, material);
  for (const collider of prop.colliders) collider.visible = view === "collider";
}
