// A GLB as a game would load it, through the helper that ships for three.js.
import {
  Box3, BoxGeometry, BufferGeometry, CapsuleGeometry, EdgesGeometry, Float32BufferAttribute, InstancedMesh, LineBasicMaterial,
  LineSegments, Mesh, MeshBasicMaterial, SphereGeometry, Texture, type Material, type Object3D,
} from "three";
import type { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import { ScreenLOD, tenonLoader, type Shape } from "../../../engines/three/tenon.js";

/** Tenon carries KTX2 textures without decoding them, and the page leaves them out. */
const noKtx2 = { load: (_url: string, _done: unknown, _progress: unknown, fail: (error: Error) => void) => fail(new Error("KTX2")) };
const loader = tenonLoader().setKTX2Loader(noKtx2 as unknown as KTX2Loader);

const colliderFill = new MeshBasicMaterial({ color: 0x4fd6a0, transparent: true, opacity: 0.2, depthWrite: false, toneMapped: false });
const colliderEdges = new LineBasicMaterial({ color: 0x7df0c0, toneMapped: false });

function shapeGeometry({ type, size, radius, height, points, indices }: Shape): BufferGeometry {
  if (type === "box") return new BoxGeometry(...size);
  if (type === "sphere") return new SphereGeometry(radius, 16, 8);
  if (type === "capsule") return new CapsuleGeometry(radius, height, 4, 16);
  return new BufferGeometry().setAttribute("position", new Float32BufferAttribute(points, 3)).setIndex(indices);
}

export function texturesOf(material: Material): Texture[] {
  return Object.values(material).filter((value) => value instanceof Texture);
}

export class Prop {
  /** Of LOD0. */
  readonly bounds = new Box3();
  /** Each mesh of every level, with the material that it came with. */
  readonly materials = new Map<Mesh, Material>();
  readonly colliders: Mesh[] = [];
  private readonly lods: ScreenLOD[] = [];

  constructor(readonly root: Object3D) {
    const holders: Object3D[] = [];
    root.updateMatrixWorld(true);
    root.traverse((object) => {
      if (object instanceof ScreenLOD) this.lods.push(object);
      if (object.userData.shape) holders.push(object);
      if (!(object instanceof Mesh)) return;
      this.materials.set(object, object.material);
      object.castShadow = object.receiveShadow = true;
      for (const texture of texturesOf(object.material)) texture.anisotropy = 4;
    });
    for (const mesh of this.drawn()) this.bounds.expandByObject(mesh, true);
    if (!Number.isFinite(this.bounds.min.distanceTo(this.bounds.max))) this.bounds.setFromArray([0, 0, 0]);
    for (const holder of holders) {
      const geometry = shapeGeometry(holder.userData.shape);
      const collider = new Mesh(geometry, colliderFill).add(new LineSegments(new EdgesGeometry(geometry, 5), colliderEdges));
      collider.visible = false;
      holder.add(collider);
      this.colliders.push(collider);
    }
  }

  /** The meshes of the level that is showing. */
  drawn(): Mesh[] {
    const meshes: Mesh[] = [];
    const visit = (object: Object3D) => {
      if (object instanceof Mesh && this.materials.has(object)) meshes.push(object);
      object.children.filter((child) => child.visible).forEach(visit);
    };
    visit(this.root);
    return meshes;
  }

  get triangles(): number {
    return this.drawn().reduce((sum, mesh) => {
      const corners = (mesh.geometry.index ?? mesh.geometry.attributes.position).count;
      return sum + (corners / 3) * (mesh instanceof InstancedMesh ? mesh.count : 1);
    }, 0);
  }

  get levelCount(): number {
    return this.lods.reduce((most, { levels }) => Math.max(most, levels.length), 1);
  }

  /** The level that the camera last chose; -1 if the prop is too small to draw. */
  get automaticLevel(): number {
    return this.lods[0]?.getCurrentLevel() ?? 0;
  }

  showLevel(level: number | "auto"): void {
    for (const lod of this.lods) {
      lod.autoUpdate = level === "auto";
      const shown = level === "auto" ? 0 : Math.min(level, lod.levels.length - 1);
      lod.levels.forEach(({ object }, index) => (object.visible = index === shown));
    }
  }

  /** How far from its middle a level takes over, for a camera with this vertical field of view. */
  switchDistance(level: number, fovDegrees: number): number | null {
    const lod = this.lods[0], share = lod?.userData.coverage[level - 1];
    if (!share) return null;
    return (lod.userData.diagonal * lod.matrixWorld.getMaxScaleOnAxis()) / share / (2 * Math.tan((fovDegrees * Math.PI) / 360));
  }

  /** Materials are left to the garbage collector, so that their shaders stay compiled for the next. */
  dispose(): void {
    this.root.removeFromParent();
    this.root.traverse((object) => (object instanceof Mesh || object instanceof LineSegments) && object.geometry.dispose());
    for (const texture of new Set([...new Set(this.materials.values())].flatMap(texturesOf))) texture.dispose();
  }
}

export async function loadProp(glb: ArrayBuffer): Promise<Prop> {
  return new Prop((await loader.parseAsync(glb, "")).scene);
}
