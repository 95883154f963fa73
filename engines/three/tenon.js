// Loads Tenon's props into three.js with their LODs switching, and gives Rapier their colliders.
// docs/engines.md shows how.
import { Box3, LOD, MathUtils, Matrix4, Mesh, OrthographicCamera, PerspectiveCamera, Quaternion, Vector3 } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** @import { Camera, LoadingManager, Object3D } from "three" */
/** @import { GLTFLoaderPlugin, GLTFParser } from "three/addons/loaders/GLTFLoader.js" */
/** @import RapierModule from "@dimforge/rapier3d-compat" */
/** @typedef {typeof RapierModule} Rapier */

/**
 * A shape of OMI_physics_shape, with any mesh as plain arrays so that a clone keeps it.
 * @typedef {object} Shape
 * @property {"box" | "sphere" | "capsule" | "convex" | "trimesh"} type
 * @property {number[]} size of a box
 * @property {number} radius
 * @property {number} height of a capsule, between its caps
 * @property {number[]} points
 * @property {number[]} indices
 */

const here = new Vector3(), eye = new Vector3();

/** Picks its level by the share of the screen's height that it fills, at any field of view. */
export class ScreenLOD extends LOD {
  /** @param {Camera} camera */
  update(camera) {
    const { center, diagonal, coverage } = this.userData;
    let viewHeight = 0;
    if (camera instanceof PerspectiveCamera) {
      const distance = this.localToWorld(here.fromArray(center)).distanceTo(eye.setFromMatrixPosition(camera.matrixWorld));
      viewHeight = 2 * distance * Math.tan(MathUtils.degToRad(camera.getEffectiveFOV()) / 2);
    } else if (camera instanceof OrthographicCamera) {
      viewHeight = (camera.top - camera.bottom) / camera.zoom;
    }
    const share = (diagonal * this.matrixWorld.getMaxScaleOnAxis()) / viewHeight;
    this.userData.level = coverage.findIndex((/** @type {number} */ least) => share >= least);
    this.levels.forEach(({ object }, level) => {
      object.visible = level === this.userData.level;
    });
  }

  /** -1 when it is too small to draw. */
  getCurrentLevel() {
    return this.userData.level ?? 0;
  }
}

/** @param {Object3D} object */
function hasMesh(object) {
  return object.getObjectByProperty("isMesh", true) !== undefined;
}

/**
 * Moves the sockets under a level out of it, so that what a game hangs on them stays in sight.
 * @param {Object3D} level
 * @param {Object3D} holder
 */
function liftSockets(level, holder) {
  for (const child of [...level.children]) {
    if (hasMesh(child)) liftSockets(child, holder);
    else holder.attach(child);
  }
}

/**
 * @param {Object3D[]} levels the first is in the scene
 * @param {number[]} coverage
 */
function gatherLevels(levels, coverage) {
  const parent = levels[0].parent;
  if (!parent) return;
  const lod = new ScreenLOD();
  levels.forEach((object, level) => {
    lod.addLevel(object, level);
    object.visible = level === 0;
  });
  lod.updateMatrixWorld();
  const bounds = new Box3().setFromObject(levels[0]);
  lod.userData = { center: bounds.getCenter(here).toArray(), diagonal: bounds.getSize(here).length(), coverage };
  parent.add(lod);
  liftSockets(levels[0], parent);
}

/**
 * @param {GLTFParser} parser
 * @param {number} index
 * @returns {Promise<Shape>}
 */
async function readShape(parser, index) {
  const { type, [type]: details } = parser.json.extensions.OMI_physics_shape.shapes[index];
  if (details.mesh === undefined) return { type, ...details };
  const mesh = await parser.getDependency("mesh", details.mesh);
  if (!(mesh instanceof Mesh)) throw new Error(`the physics shape ${index} is not one mesh`);
  const { attributes: { position }, index: corners } = mesh.geometry;
  const points = Array.from({ length: 3 * position.count }, (_, i) => position.getComponent(Math.floor(i / 3), i % 3));
  return { type, ...details, points, indices: Array.from(corners.array) };
}

/**
 * For GLTFLoader.register. Levels become a ScreenLOD, and physics goes into `userData`.
 * @param {GLTFParser} parser
 * @returns {GLTFLoaderPlugin}
 */
export function tenonPlugin(parser) {
  const node = (/** @type {number} */ index) => parser.getDependency("node", index);
  return {
    name: "MSFT_lod",
    async afterRoot() {
      for (const [index, { extensions = {}, extras }] of (parser.json.nodes ?? []).entries()) {
        const { MSFT_lod: lod, OMI_physics_body: physics } = extensions;
        if (lod && extras?.MSFT_screencoverage)
          gatherLevels(await Promise.all([index, ...lod.ids].map(node)), extras.MSFT_screencoverage);
        if (physics?.motion) (await node(index)).userData.body = physics.motion.type;
        if (physics?.collider) (await node(index)).userData.shape = await readShape(parser, physics.collider.shape);
      }
    },
  };
}

/**
 * A GLTFLoader that has the plugin, and reads compressed meshes.
 * @param {LoadingManager} [manager]
 */
export function tenonLoader(manager) {
  return new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).register(tenonPlugin);
}

/**
 * Null for a hull that has no volume.
 * @param {Rapier} rapier
 * @param {Shape} shape
 * @param {Vector3} scale
 */
function describeShape({ ColliderDesc }, { type, size, radius, height, points, indices }, scale) {
  const [x, y, z] = scale.toArray().map(Math.abs);
  if (type === "box") return ColliderDesc.cuboid((x * size[0]) / 2, (y * size[1]) / 2, (z * size[2]) / 2);
  if (type === "sphere") return ColliderDesc.ball(Math.max(x, y, z) * radius);
  if (type === "capsule") return ColliderDesc.capsule((y * height) / 2, Math.max(x, z) * radius);
  const scaled = Float32Array.from(points, (value, i) => value * scale.getComponent(i % 3));
  return type === "convex" ? ColliderDesc.convexHull(scaled) : ColliderDesc.trimesh(scaled, Uint32Array.from(indices));
}

/** @param {Matrix4} matrix */
function decompose(matrix) {
  const parts = { position: new Vector3(), rotation: new Quaternion(), scale: new Vector3() };
  matrix.decompose(parts.position, parts.rotation, parts.scale);
  return parts;
}

/**
 * Adds a prop's bodies to a world, where the prop now stands. Call the result's `update` before
 * each step, so that the bodies of doors and lids follow their nodes.
 * @param {Rapier} rapier
 * @param {RapierModule.World} world
 * @param {Object3D} prop
 */
export function addColliders(rapier, world, prop) {
  /** @type {Map<Object3D, RapierModule.RigidBody>} */
  const bodies = new Map();
  prop.updateWorldMatrix(true, true);
  prop.traverse((holder) => {
    const shapes = holder.children.filter((child) => child.userData.shape);
    if (!shapes.length) return;
    const { position, rotation } = decompose(holder.matrixWorld);
    const kind = holder.userData.body === "kinematic" ? rapier.RigidBodyDesc.kinematicPositionBased() : rapier.RigidBodyDesc.fixed();
    const body = world.createRigidBody(kind.setTranslation(...position.toArray()).setRotation(rotation));
    const toBody = new Matrix4().compose(position, rotation, new Vector3(1, 1, 1)).invert();
    for (const child of shapes) {
      const local = decompose(toBody.clone().multiply(child.matrixWorld));
      const shape = describeShape(rapier, child.userData.shape, local.scale);
      if (shape) world.createCollider(shape.setTranslation(...local.position.toArray()).setRotation(local.rotation), body);
    }
    bodies.set(holder, body);
  });
  return {
    bodies: [...bodies.values()],
    update() {
      for (const [holder, body] of bodies) {
        if (!body.isKinematic()) continue;
        body.setNextKinematicTranslation(holder.getWorldPosition(new Vector3()));
        body.setNextKinematicRotation(holder.getWorldQuaternion(new Quaternion()));
      }
    },
  };
}
