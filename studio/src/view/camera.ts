// The orbiting camera: by mouse, by keyboard, and flying to what is chosen.
import { MathUtils, PerspectiveCamera, Spherical, Vector3, type Box3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { Signal } from "../dom";

export const FOV_DEGREES = 35;
export const THREE_QUARTERS = new Vector3(0.42, 0.36, 0.83).normalize();
export const FROM_ABOVE = new Vector3(0, 1, 0.0001);
const FLIGHT_MS = 380;

/** The eye, and then the point that it looks at. */
export type Pose = number[];

/** How far from a box's middle, along `direction`, a camera sees all of it with a margin. */
export function distanceToFit(box: Box3, direction: Vector3, aspect: number): number {
  const middle = box.getCenter(new Vector3()), slope = 0.86 * Math.tan(MathUtils.degToRad(FOV_DEGREES) / 2);
  const right = new Vector3(0, 1, 0).cross(direction).normalize(), up = direction.clone().cross(right);
  let distance = 0.02;
  for (let i = 0; i < 8; i++) {
    const corner = new Vector3((i & 1 ? box.max : box.min).x, (i & 2 ? box.max : box.min).y, (i & 4 ? box.max : box.min).z).sub(middle);
    distance = Math.max(distance, corner.dot(direction) + Math.max(Math.abs(corner.dot(up)), Math.abs(corner.dot(right)) / aspect) / slope);
  }
  return distance;
}

export class Orbit {
  readonly camera = new PerspectiveCamera(FOV_DEGREES);
  readonly moved = new Signal();
  private readonly controls: OrbitControls;
  private flight = 0;

  constructor(element: HTMLElement) {
    this.camera.position.copy(THREE_QUARTERS).multiplyScalar(8);
    this.controls = new OrbitControls(this.camera, element);
    this.controls.zoomToCursor = true;
    this.controls.addEventListener("change", () => this.moved.emit());
    this.controls.addEventListener("start", () => cancelAnimationFrame(this.flight));
    element.addEventListener("keydown", (event) => this.pressKey(event));
  }

  dispose(): void {
    cancelAnimationFrame(this.flight);
    this.controls.dispose();
  }

  get pose(): Pose {
    return [...this.camera.position.toArray(), ...this.controls.target.toArray()];
  }

  set pose(pose: Pose) {
    this.camera.position.fromArray(pose);
    this.controls.target.fromArray(pose, 3);
    this.controls.update();
    this.camera.updateMatrixWorld();
    this.moved.emit();
  }

  /** From the target to the eye. */
  get direction(): Vector3 {
    return this.camera.position.clone().sub(this.controls.target).normalize();
  }

  get distance(): number {
    return this.camera.position.distanceTo(this.controls.target);
  }

  flyTo(target: Vector3, direction: Vector3, distance: number, atOnce = false): void {
    const from = this.pose, to = [...target.clone().addScaledVector(direction, distance).toArray(), ...target.toArray()];
    const start = performance.now(), instant = atOnce || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const advance = () => {
      const t = instant ? 1 : MathUtils.smoothstep(performance.now() - start, 0, FLIGHT_MS);
      this.pose = from.map((value, i) => MathUtils.lerp(value, to[i], t));
      if (t < 1) this.flight = requestAnimationFrame(advance);
    };
    cancelAnimationFrame(this.flight);
    advance();
  }

  frame(box: Box3, direction = this.direction, atOnce = false): void {
    this.flyTo(box.getCenter(new Vector3()), direction, distanceToFit(box, direction, this.camera.aspect), atOnce);
  }

  private pressKey(event: KeyboardEvent): void {
    const [x, y] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key] ?? [0, 0];
    const zoom = { "+": 0.85, "=": 0.85, "-": 1 / 0.85 }[event.key] ?? 1;
    if ((!x && !y && zoom === 1) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const target = this.controls.target.clone(), angles = new Spherical().setFromVector3(this.direction);
    if (event.shiftKey) target.addScaledVector(new Vector3(x, y, 0).applyQuaternion(this.camera.quaternion), 0.04 * this.distance);
    else angles.set(1, angles.phi - 0.13 * y, angles.theta + 0.13 * x).makeSafe();
    this.flyTo(target, new Vector3().setFromSpherical(angles), this.distance * zoom, true);
  }
}
