// Drawn curves: knots that are corners or smooth bends, and the CSV that the command reads.
import { rounded } from "../text";

/** In the recipe's frame: metres, with Z up. */
export interface Point { x: number; y: number; z: number }
export interface Knot extends Point { smooth: boolean }
export interface Curve { knots: Knot[]; closed: boolean }

const STEP_RADIANS = (4 * Math.PI) / 180; // far below any turn that a recipe takes for a corner
const HEADER = "x,y,z,curve,knot";

export function distance(a: Point, b: Point): number {
  return Math.hypot(b.x - a.x, b.y - a.y);
}

export function mix(a: Point, b: Point, t: number): Point {
  return { x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t, z: a.z + (b.z - a.z) * t };
}

function heading(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

function turn(from: number, to: number): number {
  return Math.atan2(Math.sin(to - from), Math.cos(to - from));
}

export function isLoop({ knots, closed }: Curve): boolean {
  return closed && knots.length > 2;
}

export function spanCount(curve: Curve): number {
  return Math.max(curve.knots.length - (isLoop(curve) ? 0 : 1), 0);
}

/** Half of the turn at a smooth knot, which each of its spans takes; null at a corner or an end. */
function halfTurn(curve: Curve, index: number): number | null {
  const { knots } = curve, n = knots.length, at = knots[index % n];
  if (!at.smooth || (!isLoop(curve) && (index === 0 || index === n - 1))) return null;
  return turn(heading(knots[(index + n - 1) % n], at), heading(at, knots[(index + 1) % n])) / 2;
}

/** From one knot up to the next, without that: a cubic Bézier, which is an arc where it can be. */
export function spanPoints(curve: Curve, index: number): Point[] {
  const a = curve.knots[index], b = curve.knots[(index + 1) % curve.knots.length];
  const first = halfTurn(curve, index), last = halfTurn(curve, index + 1);
  const leaving = first ?? last ?? 0, arriving = last ?? first ?? 0;
  const handle = (from: Point, angle: number, sign: number): Point => {
    const reach = (sign * distance(a, b)) / (3 * Math.cos(angle / 2) ** 2), way = heading(a, b) - sign * angle;
    return { x: from.x + reach * Math.cos(way), y: from.y + reach * Math.sin(way), z: from.z + (sign * (b.z - a.z)) / 3 };
  };
  const p = handle(a, leaving, 1), q = handle(b, arriving, -1);
  const bend = Math.abs(leaving) + Math.abs(arriving) + Math.abs(leaving - arriving);
  const steps = 2 * Math.ceil(bend / STEP_RADIANS / 2 - 1e-6) || 1;
  return Array.from({ length: steps }, (_, i) => {
    const t = i / steps, middle = mix(p, q, t);
    return i ? mix(mix(mix(a, p, t), middle, t), mix(middle, mix(q, b, t), t), t) : a;
  });
}

export function spanMiddle(curve: Curve, index: number): Point {
  const points = spanPoints(curve, index);
  return points.length > 1 ? points[points.length / 2] : mix(points[0], curve.knots[(index + 1) % curve.knots.length], 0.5);
}

/** A loop ends on its first point. The knots themselves are among the points. */
export function polyline(curve: Curve): Point[] {
  const points = Array.from({ length: spanCount(curve) }, (_, i) => spanPoints(curve, i)).flat();
  return curve.knots.length ? [...points, curve.knots[isLoop(curve) ? 0 : curve.knots.length - 1]] : [];
}

export function curveLength(curve: Curve): number {
  return polyline(curve).reduce((sum, point, i, all) => sum + (i ? distance(all[i - 1], point) : 0), 0);
}

export function nearestOn(curves: Curve[], target: Point): Point | null {
  let best: Point | null = null;
  for (const points of curves.map(polyline)) {
    for (let i = 1; i < points.length; i++) {
      const a = points[i - 1], b = points[i];
      const along = ((target.x - a.x) * (b.x - a.x) + (target.y - a.y) * (b.y - a.y)) / (distance(a, b) ** 2 || 1);
      const point = mix(a, b, Math.min(Math.max(along, 0), 1));
      if (!best || distance(point, target) < distance(best, target)) best = point;
    }
  }
  return best;
}

/** Whether there is a line yet, and so something to build. */
export function isDrawn(curves: Curve[] | undefined): curves is Curve[] {
  return curves?.some(({ knots }) => knots.length > 1) ?? false;
}

/** The last column marks the knots, so that the studio can edit the file again. */
export function curvesToCsv(curves: Curve[]): string {
  const rows = curves.filter(({ knots }) => knots.length > 1).flatMap((curve, number) =>
    polyline(curve).map((point) => {
      const kind = "smooth" in point ? (point.smooth ? "smooth" : "corner") : "";
      return [rounded(point.x, 5), rounded(point.y, 5), rounded(point.z, 5), number + 1, kind].join();
    }));
  return [HEADER, ...rows, ""].join("\n");
}

/** Null unless the text is just what curvesToCsv wrote. */
export function curvesFromCsv(text: string): Curve[] | null {
  const curves: Curve[] = [];
  if (!text.startsWith(HEADER)) return null;
  for (const [x, y, z, number, kind] of text.split("\n").slice(1).map((row) => row.split(","))) {
    if (!kind || Number(number) > curves.length + 1) continue;
    (curves[Number(number) - 1] ??= { knots: [], closed: false }).knots.push({ x: +x, y: +y, z: +z, smooth: kind === "smooth" });
  }
  for (const curve of curves) {
    curve.closed = curve.knots.length > 3 && distance(curve.knots[0], curve.knots[curve.knots.length - 1]) === 0;
    if (curve.closed) curve.knots.pop();
  }
  return curvesToCsv(curves) === text ? curves : null;
}
