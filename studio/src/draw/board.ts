// A flat board to draw half of a section on. It shows the mirror image beside it.
import { fill, h, svg } from "../dom";
import { rounded } from "../text";
import { polyline, type Curve, type Point } from "./curves";
import type { Pixel, Surface } from "./sketch";

const WIDTH = 288, HEIGHT = 288; // px

export class Board implements Surface {
  private readonly backdrop = svg("svg", { class: "backdrop" });
  readonly element = h("div", { class: "board", tabindex: 0, role: "application", "aria-label": "Profile" }, this.backdrop);
  readonly nudge = 0.001;
  readonly drape = 0;
  readonly decimals = 4;
  private pixelsPerMetre = 2000;

  project({ x, y }: Point): Pixel {
    return [WIDTH / 2 + x * this.pixelsPerMetre, HEIGHT / 2 - y * this.pixelsPerMetre];
  }

  /** A point that is on the mirror's far side, or near it, goes on to it. */
  pick([column, row]: Pixel): Point {
    const x = column - WIDTH / 2, y = HEIGHT / 2 - Math.min(Math.max(row, 0), HEIGHT);
    return { x: x < 5 ? 0 : Math.min(x, WIDTH / 2) / this.pixelsPerMetre, y: y / this.pixelsPerMetre, z: 0 };
  }

  /** It zooms out for a curve that reaches its edge, but never in the middle of a drag. */
  draw(curves: Curve[], mayZoom: boolean): void {
    const points = curves.length ? polyline(curves[0]) : [];
    const reach = points.reduce((most, { x, y }) => Math.max(most, Math.abs(x), Math.abs(y)), 0);
    if (mayZoom) this.pixelsPerMetre = 2000 / 2 ** Math.max(Math.ceil(Math.log2(reach / 0.068)), 0);
    const cell = 20, lines = Array.from({ length: 15 }, (_, i) => (WIDTH / 2) % cell + i * cell);
    const mirrored = curves[0]?.closed ? [] : points.map((point) => ({ ...point, x: -point.x })).reverse();
    fill(this.backdrop,
      svg("path", { class: "cells", d: lines.map((at) => `M${at} 0V${HEIGHT}M0 ${at}H${WIDTH}`).join("") }),
      svg("polygon", { class: "section", points: [...points, ...mirrored].map((point) => this.project(point)).join(" ") }),
      svg("path", { class: "mirror", d: `M${WIDTH / 2} 0V${HEIGHT}` }),
      svg("text", { x: 8, y: HEIGHT - 8 }, `Grid ${rounded((1000 * cell) / this.pixelsPerMetre, 1)} mm`));
  }
}
