// The 3D view. It draws only when something has changed.
import {
  Box3, BufferGeometry, DoubleSide, Mesh, MeshBasicMaterial, NeutralToneMapping, PerspectiveCamera, Plane, Raycaster, Scene, Vector2, Vector3,
  WebGLRenderer,
} from "three";
import { h, Signal } from "../dom";
import type { Point } from "../draw/curves";
import type { Pixel, Surface } from "../draw/sketch";
import type { Finding } from "../server";
import { distanceToFit, FOV_DEGREES, Orbit, THREE_QUARTERS } from "./camera";
import { dress, wire, type MapName, type View } from "./looks";
import type { Prop } from "./prop";
import { Scenery, skyTexture } from "./scenery";
import type { Terrain } from "./terrain";

export interface Look { view: View; map: MapName; level: number | "auto"; figure: boolean }

const markMaterial = new MeshBasicMaterial({ color: 0xff4d42, transparent: true, opacity: 0.35, depthTest: false, side: DoubleSide, forceSinglePass: true, toneMapped: false });
const sky = skyTexture();
let shared: WebGLRenderer | undefined;

/** One for the page's life, so that its shaders are compiled once. It throws if there is no WebGL. */
function sharedRenderer(): WebGLRenderer {
  shared ??= new WebGLRenderer({ antialias: true, alpha: true });
  shared.toneMapping = NeutralToneMapping;
  shared.autoClear = shared.shadowMap.autoUpdate = false;
  shared.shadowMap.enabled = true;
  return shared;
}

export class Viewport implements Surface {
  private readonly renderer = sharedRenderer();
  private readonly pin = h("div", { class: "pin", hidden: true });
  readonly element = h("div", { class: "viewport", tabindex: 0, role: "application", "aria-label": "Viewport" }, this.renderer.domElement, this.pin);
  readonly orbit = new Orbit(this.element);
  readonly scenery = new Scenery();
  readonly drew = new Signal();
  readonly nudge = 0.1;
  readonly drape = 0.5;
  readonly decimals = 2;
  private readonly scene = Object.assign(new Scene(), { environment: sky, environmentIntensity: 1.15 });
  private readonly marks = new Mesh(new BufferGeometry(), markMaterial);
  private readonly sizes = new ResizeObserver(() => this.resize());
  /** Two are shown side by side, and `split` is the first one's share of the width. */
  private props: Prop[] = [];
  private split = 0.5;
  private look: Look = { view: "lit", map: "color", level: 0, figure: true };
  private marked: Vector3 | null = null;
  private nextFrame = 0;
  private shadowsAreStale = true;

  constructor() {
    this.scene.add(this.scenery.group, this.marks);
    this.orbit.moved.listen(() => this.invalidate());
    this.sizes.observe(this.element);
  }

  dispose(): void {
    cancelAnimationFrame(this.nextFrame);
    this.nextFrame = -1;
    this.sizes.disconnect();
    this.orbit.dispose();
    this.scenery.dispose();
    this.marks.geometry.dispose();
  }

  get bounds(): Box3 {
    const box = this.props.reduce((all, { bounds }) => all.union(bounds), new Box3());
    return box.isEmpty() ? (this.scenery.terrain?.bounds ?? box.setFromArray([-2, 0, -2, 2, 1, 2])) : box;
  }

  show(props: Prop[], look: Look): void {
    for (const { root } of this.props) root.removeFromParent();
    this.props = props;
    this.look = look;
    for (const prop of props) {
      this.scene.add(prop.root);
      prop.showLevel(look.level);
      dress(prop, look.view, look.map);
    }
    this.refit();
  }

  setTerrain(terrain: Terrain | null): void {
    this.scenery.setTerrain(terrain);
    this.refit();
  }

  setSplit(split: number): void {
    this.split = split;
    this.invalidate();
  }

  private refit(): void {
    this.scenery.figure.visible = this.look.figure && this.props.length > 0 && !this.marked;
    this.scenery.fit(this.bounds);
    this.shadowsAreStale = true;
    this.invalidate();
  }

  frame(direction?: Vector3, atOnce = false): void {
    this.orbit.frame(this.scenery.subject(this.bounds), direction, atOnce);
  }

  /** Flies to a finding and marks it; null takes the mark away. */
  mark(finding: Finding | null): void {
    const corners = finding?.marks.map((point) => new Vector3(...point)) ?? [], box = new Box3().setFromPoints(corners);
    const place = finding?.place ? new Vector3(...finding.place) : corners.length ? box.getCenter(new Vector3()) : null;
    this.marked = place;
    this.marks.geometry.dispose();
    this.marks.geometry = new BufferGeometry().setFromPoints(corners.map((corner) => corner.sub(place!)));
    this.refit();
    if (!finding) return;
    if (!place) return this.frame();
    this.marks.position.copy(place);
    const { bounds } = this, size = bounds.min.distanceTo(bounds.max);
    const outward = place.clone().sub(bounds.getCenter(new Vector3())).setY(0), direction = this.orbit.direction;
    if (direction.dot(outward) < -0.03 * size) direction.copy(outward).normalize().setY(0.45).normalize(); // it is on the far side
    const reach = Math.max(corners.length ? 2.2 * box.min.distanceTo(box.max) : 0, Math.min(0.55 * size, 4));
    this.orbit.flyTo(place, direction, Math.min(reach, 1.6 * size));
  }

  private toPixel(point: Vector3): Pixel | null {
    const { camera } = this.orbit, seen = point.clone().applyMatrix4(camera.matrixWorldInverse);
    if (seen.z > -camera.near) return null;
    seen.applyMatrix4(camera.projectionMatrix);
    return [((1 + seen.x) * this.element.clientWidth) / 2, ((1 - seen.y) * this.element.clientHeight) / 2];
  }

  /** A recipe has Z up, and the scene Y. */
  project({ x, y, z }: Point): Pixel | null {
    const ground = this.scenery.terrain?.heightAt(x, y) ?? NaN;
    return this.toPixel(new Vector3(x, Number.isNaN(ground) ? z : ground, -y));
  }

  pick([column, row]: Pixel): Point | null {
    const caster = new Raycaster(), { terrain, floor } = this.scenery;
    caster.setFromCamera(new Vector2((2 * column) / this.element.clientWidth - 1, 1 - (2 * row) / this.element.clientHeight), this.orbit.camera);
    const hit = terrain ? terrain.hit(caster.ray) : caster.ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -floor), new Vector3());
    const nearHorizon = hit && hit.distanceTo(caster.ray.origin) > 20 * this.orbit.distance;
    return hit && !nearHorizon ? { x: hit.x, y: -hit.z, z: terrain ? 0 : floor } : null;
  }

  /** Draws another prop into a picture, in a corner of the canvas that the next frame covers. */
  portray(prop: Prop, picture: HTMLCanvasElement): void {
    const { domElement } = this.renderer, ratio = this.renderer.getPixelRatio(), aspect = picture.width / picture.height;
    const width = Math.min(picture.width, domElement.width, domElement.height * aspect), height = width / aspect;
    const distance = distanceToFit(prop.bounds, THREE_QUARTERS, aspect) * 0.92, middle = prop.bounds.getCenter(new Vector3());
    const camera = new PerspectiveCamera(FOV_DEGREES, aspect, distance / 50, distance * 10), { props, look } = this;
    camera.position.copy(middle).addScaledVector(THREE_QUARTERS, distance);
    camera.lookAt(middle);
    this.show([prop], { ...look, view: "lit", level: 0, figure: false });
    this.renderer.setViewport(0, 0, width / ratio, height / ratio);
    this.paint(camera);
    picture.getContext("2d")!.reset();
    picture.getContext("2d")!.drawImage(domElement, 0, domElement.height - height, width, height, 0, 0, picture.width, picture.height);
    this.show(props, look);
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth || !clientHeight) return;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.orbit.camera.aspect = clientWidth / clientHeight;
    this.draw();
  }

  private invalidate(): void {
    this.nextFrame ||= requestAnimationFrame(() => this.draw());
  }

  private paint(camera: PerspectiveCamera): void {
    const { renderer, scene, scenery } = this;
    renderer.shadowMap.needsUpdate = this.shadowsAreStale || this.props.length > 1;
    this.shadowsAreStale = false;
    renderer.clear();
    renderer.render(scene, camera);
    if (this.look.view !== "wire") return;
    scenery.group.visible = false;
    scene.overrideMaterial = wire;
    renderer.render(scene, camera);
    scene.overrideMaterial = null;
    scenery.group.visible = true;
  }

  private draw(): void {
    const { clientWidth: width, clientHeight: height } = this.element, { camera, distance } = this.orbit, { renderer, props } = this;
    cancelAnimationFrame(this.nextFrame);
    this.nextFrame = 0;
    const world = this.scenery.terrain?.bounds.clone().union(this.bounds) ?? this.bounds;
    Object.assign(camera, { near: distance / 100, far: 20 * distance + 6 * world.min.distanceTo(world.max) }).updateProjectionMatrix();
    renderer.setViewport(0, 0, width, height);
    if (props.length < 2) this.paint(camera);
    else this.paintHalves(Math.round(this.split * width), width, height);
    const pixel = this.marked && this.toPixel(this.marked);
    this.pin.hidden = !pixel;
    if (pixel) this.pin.style.translate = `${pixel[0]}px ${pixel[1]}px`;
    this.drew.emit();
  }

  private paintHalves(divide: number, width: number, height: number): void {
    this.renderer.setScissorTest(true);
    this.props.forEach((prop, side) => {
      for (const other of this.props) other.root.visible = other === prop;
      this.renderer.setScissor(side ? divide : 0, 0, side ? width - divide : divide, height);
      this.paint(this.orbit.camera);
    });
    for (const { root } of this.props) root.visible = true;
    this.renderer.setScissorTest(false);
  }
}
