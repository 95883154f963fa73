// walk.js WALKS: steers a capsule with Rapier's character controller over the colliders of files
// made for the unity target. WALKS is a JSON file, [{"file", "width", "height", "ground", "route"}],
// where the route is points [x, z] in glTF's axes. Prints the floor under it at the end of each leg.
import { readFileSync } from "node:fs";
import RAPIER from "@dimforge/rapier3d-compat";
import { readShapes } from "./shapes.js";

const SKIN = 0.005, STRIDE = 0.04, HIGHEST_STEP = 0.25;

function walk(shapes, { width, height, ground, route }) {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const [x, z] = route[0];
  world.createCollider(RAPIER.ColliderDesc.cuboid(15, 1, 15).setTranslation(x, ground - 1, z));
  for (const shape of shapes) world.createCollider(shape);
  const capsule = RAPIER.ColliderDesc.capsule((height - width) / 2 - SKIN, width / 2 - SKIN);
  const player = world.createCollider(capsule.setTranslation(x, ground + height / 2 + SKIN, z));
  const controller = world.createCharacterController(SKIN);
  controller.enableAutostep(HIGHEST_STEP, 0.05, false);
  controller.setMaxSlopeClimbAngle(1.3);
  const move = (by) => {
    world.step();
    controller.computeColliderMovement(player, by);
    const at = player.translation(), moved = controller.computedMovement();
    player.setTranslation({ x: at.x + moved.x, y: at.y + moved.y, z: at.z + moved.z });
  };
  return route.slice(1).map(([x, z]) => {
    for (let step = 0; step < 1200; step++) {
      const at = player.translation(), left = Math.hypot(x - at.x, z - at.z);
      if (left < 0.005) break;
      const share = Math.min(STRIDE / left, 1);
      move({ x: (x - at.x) * share, y: -STRIDE / 8, z: (z - at.z) * share });
    }
    const at = player.translation();
    const ray = new RAPIER.Ray(at, { x: 0, y: -1, z: 0 });
    const under = world.castRay(ray, 100, true, undefined, undefined, player);
    return [at.x, at.y - under.timeOfImpact, at.z];
  });
}

await RAPIER.init();
const ends = [];
for (const each of JSON.parse(readFileSync(process.argv[2])))
  ends.push(walk(await readShapes(each.file, { cuboids: true }), each));
console.log(JSON.stringify(ends));
