// What stands round the prop: the light, a grid that takes its shadow, and a figure for scale.
import {
  Box3, CapsuleGeometry, Color, DataTexture, DirectionalLight, EquirectangularReflectionMapping, Group, LinearFilter, Mesh,
  MeshLambertMaterial, PlaneGeometry, ShaderMaterial, ShadowMaterial, Sphere, SRGBColorSpace, Vector3, type Texture,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Terrain } from "./terrain";

export const FIGURE_M = 1.8;
const TOWARD_SUN = new Vector3(-0.45, 0.75, 0.6).normalize();

/** A sky with a soft light on each side, for metal to reflect. */
export function skyTexture(): Texture {
  const width = 128, height = 64, pixels = new Uint8Array(4 * width * height);
  const ground = new Color(0x4a4540), horizon = new Color(0xb9b7b4), zenith = new Color(0xc9d8ee), white = new Color(0xffffff);
  for (let i = 0; i < width * height; i++) {
    const up = (2 * Math.floor(i / width)) / (height - 1) - 1, round = (2 * Math.PI * (i % width)) / width;
    const color = up < 0 ? horizon.clone().lerp(ground, Math.min(-5 * up, 1)) : horizon.clone().lerp(zenith, up);
    color.lerp(white, Math.max(Math.cos(2 * round - 1), 0) ** 4 * Math.exp(-30 * (up - 0.3) ** 2)).convertLinearToSRGB();
    pixels.set([255 * color.r, 255 * color.g, 255 * color.b, 255], 4 * i);
  }
  const settings = { mapping: EquirectangularReflectionMapping, colorSpace: SRGBColorSpace, magFilter: LinearFilter, needsUpdate: true };
  return Object.assign(new DataTexture(pixels, width, height), settings);
}

/** A lay figure of capsules, each from one joint to another. */
function figureMesh(): Mesh {
  const limb = (radius: number, from: number[], to: number[]) => {
    const a = new Vector3(...from), b = new Vector3(...to);
    return new CapsuleGeometry(radius, a.distanceTo(b), 4, 12).rotateZ(Math.atan2(a.x - b.x, b.y - a.y)).translate(...a.lerp(b, 0.5).toArray());
  };
  const sides = [-1, 1].flatMap((s) => [limb(0.068, [0.105 * s, 0.068], [0.078 * s, 0.9]), limb(0.043, [0.255 * s, 0.82], [0.195 * s, 1.42])]);
  const trunk = limb(0.16, [0, 1], [0, 1.36]).scale(1, 1, 0.65), head = limb(0.098, [0, 1.65], [0, FIGURE_M - 0.098]);
  return Object.assign(new Mesh(mergeGeometries([...sides, trunk, head]), new MeshLambertMaterial({ color: 0x6a6f76 })), { castShadow: true });
}

/** GLSL: how much of a pixel the lines between whole cells cover. They fade where they would crowd. */
export const GRID_LINES = `
  float lines(vec2 cell) {
    vec2 width = fwidth(cell), away = abs(fract(cell - 0.5) - 0.5) / width;
    return (1.0 - min(min(away.x, away.y), 1.0)) * (1.0 - smoothstep(0.1, 0.5, max(width.x, width.y)));
  }`;

/** On a square from -1 to 1 that has `cells` cells from its middle to its edge, where it fades. */
function gridMaterial(): ShaderMaterial {
  return new ShaderMaterial({
    transparent: true, depthWrite: false, uniforms: { cells: { value: 10 } },
    vertexShader: "varying vec2 at; void main() { at = position.xz; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }",
    fragmentShader: `
      varying vec2 at;
      uniform float cells;
      ${GRID_LINES}
      void main() {
        float fade = 1.0 - smoothstep(0.1, 1.0, length(at));
        gl_FragColor = vec4(0.72, 0.77, 0.84, fade * (0.1 + 0.16 * lines(at * cells) + 0.12 * lines(at * cells / 10.0)));
      }`,
  });
}

export class Scenery {
  readonly group = new Group();
  readonly figure = figureMesh();
  /** The side of the grid's cells, and its height, in metres. */
  cell = 1;
  floor = 0;
  terrain: Terrain | null = null;
  private readonly sun = new DirectionalLight(0xfff1de, 2.6);
  private readonly square = new PlaneGeometry(2, 2).rotateX(-Math.PI / 2);
  private readonly grid = new Mesh(this.square, gridMaterial());
  private readonly shadow = new Mesh(this.square, new ShadowMaterial({ opacity: 0.34, depthWrite: false }));

  constructor() {
    this.sun.castShadow = this.shadow.receiveShadow = true;
    this.sun.shadow.mapSize.setScalar(2048);
    this.sun.shadow.radius = 2.5;
    this.grid.renderOrder = -2;
    this.shadow.renderOrder = -1;
    this.group.add(this.sun, this.sun.target, this.grid, this.shadow, this.figure);
  }

  dispose(): void {
    this.setTerrain(null);
    for (const item of [this.sun, this.square, this.figure.geometry]) item.dispose();
  }

  setTerrain(terrain: Terrain | null): void {
    this.terrain?.mesh.removeFromParent().geometry.dispose();
    this.terrain = terrain;
    if (terrain) this.group.add(terrain.mesh);
    this.grid.visible = this.shadow.visible = !terrain;
  }

  /** The prop, and the figure too unless that would dwarf it. */
  subject(bounds: Box3): Box3 {
    const withFigure = this.figure.visible && bounds.min.distanceTo(bounds.max) > 1.1;
    return withFigure ? bounds.clone().expandByObject(this.figure) : bounds;
  }

  /** The grid is at zero, unless the prop is far from there, as one in a survey's coordinates is. */
  fit(bounds: Box3): void {
    const size = Math.max(bounds.min.distanceTo(bounds.max), 0.01), middle = bounds.getCenter(new Vector3());
    this.floor = Math.abs(bounds.min.y) > 2 * size ? bounds.min.y : 0;
    this.cell = size > 0.8 && size < 100 ? 1 : 10 ** Math.floor(Math.log10(size / 2));
    const reach = Math.max(3 * size, 8 * this.cell), snap = (value: number) => Math.round(value / this.cell) * this.cell;
    this.grid.material.uniforms.cells.value = reach / this.cell;
    this.grid.position.set(snap(middle.x), this.floor, snap(middle.z));
    this.grid.scale.setScalar(reach);
    const x = bounds.min.x - 0.55, ground = this.terrain?.heightAt(x, -middle.z) ?? this.floor;
    this.figure.position.set(x, Number.isNaN(ground) ? bounds.min.y : ground, middle.z);
    this.aimSun(bounds.clone().expandByObject(this.figure).getBoundingSphere(new Sphere()));
  }

  private aimSun({ center, radius }: Sphere): void {
    this.sun.target.position.copy(center);
    this.sun.position.copy(center).addScaledVector(TOWARD_SUN, 2 * radius);
    Object.assign(this.sun.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, near: radius / 2, far: 6 * radius });
    this.sun.shadow.camera.updateProjectionMatrix();
    this.sun.shadow.normalBias = radius / 250;
    this.shadow.position.set(center.x, this.floor, center.z);
    this.shadow.scale.setScalar(2 * radius);
  }
}
