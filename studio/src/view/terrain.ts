// A recipe's ground, as the server has sampled it on a grid.
import { Box3, BufferAttribute, BufferGeometry, Mesh, MeshLambertMaterial, Vector3, type Ray } from "three";
import type { Site } from "../server";
import { GRID_LINES } from "./scenery";

/** With a line every metre and every ten, which show its slopes and its scale. */
const material = new MeshLambertMaterial({ color: 0x4e5848 });
material.onBeforeCompile = (shader) => {
  shader.vertexShader = `varying vec2 plan;\n${shader.vertexShader}`.replace("#include <begin_vertex>", "$&\nplan = position.xz;");
  shader.fragmentShader = `varying vec2 plan;\n${GRID_LINES}\n${shader.fragmentShader}`
    .replace("#include <map_fragment>", "diffuseColor.rgb *= 1.0 + 0.4 * lines(plan) + 0.4 * lines(plan / 10.0);");
};

export class Terrain {
  readonly mesh: Mesh;
  /** In the scene's frame, which has Y up. */
  readonly bounds: Box3;
  private readonly heights: Float32Array;

  constructor(private readonly grid: NonNullable<Site["terrain"]>, samples: ArrayBuffer) {
    const { low, high } = grid;
    this.heights = new Float32Array(samples);
    this.bounds = new Box3(new Vector3(low[0], low[2], -high[1]), new Vector3(high[0], high[2], -low[1]));
    this.mesh = new Mesh(this.geometry(), material);
    this.mesh.position.set(low[0], low[2], -low[1]);
    this.mesh.receiveShadow = true;
  }

  private geometry(): BufferGeometry {
    const { low, high, side } = this.grid, positions = new Float32Array(3 * side * side), corners: number[] = [];
    this.heights.forEach((height, i) => {
      const column = i % side, row = Math.floor(i / side), quad = [i, i + 1, i + side + 1, i, i + side + 1, i + side];
      positions.set([((high[0] - low[0]) * column) / (side - 1), height || 0, ((low[1] - high[1]) * row) / (side - 1)], 3 * i);
      if (column < side - 1 && quad.every((corner) => Number.isFinite(this.heights[corner]))) corners.push(...quad);
    });
    const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3)).setIndex(corners);
    geometry.computeVertexNormals();
    return geometry;
  }

  /** At a point in the recipe's plan; NaN off the ground. */
  heightAt(x: number, y: number): number {
    const { low, high, side } = this.grid;
    const u = ((x - low[0]) / (high[0] - low[0])) * (side - 1), v = ((y - low[1]) / (high[1] - low[1])) * (side - 1);
    if (!(u >= 0 && v >= 0 && u <= side - 1 && v <= side - 1)) return NaN;
    const column = Math.min(Math.floor(u), side - 2), row = Math.min(Math.floor(v), side - 2);
    const along = (i: number) => this.heights[i] + (u - column) * (this.heights[i + 1] - this.heights[i]);
    const near = along(row * side + column), far = along((row + 1) * side + column);
    return low[2] + near + (v - row) * (far - near);
  }

  /** Marches through the bounds, and then halves the step that went under the ground. */
  hit(ray: Ray): Vector3 | null {
    const box = this.bounds.clone().expandByScalar(0.01), point = new Vector3();
    const entry = box.containsPoint(ray.origin) ? ray.origin : ray.intersectBox(box, point);
    if (!entry) return null;
    const start = entry.distanceTo(ray.origin), steps = 4 * this.grid.side, step = box.min.distanceTo(box.max) / steps;
    const isUnder = (t: number) => ray.at(t, point).y <= this.heightAt(point.x, -point.z);
    for (let i = 0; i <= steps; i++) {
      let t = start + i * step;
      if (!isUnder(t)) continue;
      for (let half = step / 2; half > 1e-4; half /= 2) t -= isUnder(t - half) ? half : 0;
      return ray.at(t, point);
    }
    return null;
  }
}
