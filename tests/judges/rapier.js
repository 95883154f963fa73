// rapier.js FILE.glb BALLS: lets balls loose on the collider of a file made for the unity target.
// BALLS is JSON, [{"radius", "at", "velocity"}, ...] in glTF's axes; the floor is at y = 0. Each
// ball has three seconds in a world of its own. Prints where they end.
import RAPIER from "@dimforge/rapier3d-compat";
import { readShapes } from "./shapes.js";

function release(shapes, { radius, at, velocity }) {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.timestep = 1 / 240;
  world.createCollider(RAPIER.ColliderDesc.cuboid(50, 1, 50).setTranslation(0, -1, 0));
  for (const shape of shapes) world.createCollider(shape);
  const body = RAPIER.RigidBodyDesc.dynamic().setTranslation(...at).setLinvel(...velocity);
  const ball = world.createRigidBody(body.setCcdEnabled(true));
  world.createCollider(RAPIER.ColliderDesc.ball(radius), ball);
  for (let step = 0; step < 720; step++) world.step();
  const { x, y, z } = ball.translation();
  return [x, y, z];
}

await RAPIER.init();
const shapes = await readShapes(process.argv[2]);
console.log(JSON.stringify(JSON.parse(process.argv[3]).map((ball) => release(shapes, ball))));
