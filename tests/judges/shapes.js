// The collider of a file made for the unity target, as Rapier's shapes.
import { readFileSync } from "node:fs";
import RAPIER from "@dimforge/rapier3d-compat";
import { Quaternion, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

globalThis.self = globalThis;

function cuboid(geometry, matrixWorld) {
  const at = new Vector3(), turn = new Quaternion(), half = geometry.boundingBox.max;
  matrixWorld.decompose(at, turn, new Vector3());
  return RAPIER.ColliderDesc.cuboid(half.x, half.y, half.z).setTranslation(at.x, at.y, at.z).setRotation(turn);
}

// Rays lose their precision on a long, thin hull, so a walk asks for boxes as `cuboids`.
export async function readShapes(file, { cuboids = false } = {}) {
  const loader = new GLTFLoader();
  loader.register(() => ({ name: "no images", loadTexture: async () => new Texture() }));
  const { scene } = await loader.parseAsync(new Uint8Array(readFileSync(file)).buffer, "");
  scene.updateMatrixWorld(true);
  const shapes = [];
  scene.traverse((group) => {
    if (!group.name.endsWith("_Collider")) return;
    for (const { name, geometry, matrixWorld } of group.children) {
      const placed = geometry.toNonIndexed().applyMatrix4(matrixWorld);
      const points = new Float32Array(placed.attributes.position.array);
      const corners = Uint32Array.from({ length: points.length / 3 }, (_, i) => i);
      shapes.push(cuboids && /_Box_\d+$/.test(name) ? cuboid(geometry, matrixWorld)
        : /_Mesh_\d+$/.test(name) ? RAPIER.ColliderDesc.trimesh(points, corners)
        : RAPIER.ColliderDesc.convexHull(points));
    }
  });
  return shapes;
}
