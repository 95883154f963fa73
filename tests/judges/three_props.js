// Loads GLB files in Chromium with engines/three/tenon.js, and prints for each what is drawn from
// further and further off, where a falling ball comes to rest, and how a body follows its animation.
// Usage: three_props.js '{"distances": [M, ...], "drop": [x, y, z]}' FILE...
import { runEach } from "./three_page.js";

async function inspect({ distances = [], drop, url }) {
  const three = await import("three");
  const { default: rapier } = await import("/@dimforge/rapier3d-compat/dist/rapier.mjs");
  const { addColliders, tenonLoader } = await import("/tenon.js");
  const { scene, animations } = await tenonLoader().loadAsync(url);

  globalThis.renderer ??= new three.WebGLRenderer();
  const { renderer } = globalThis;
  renderer.setSize(16, 16);
  const stage = Object.assign(new three.Scene().add(scene), { overrideMaterial: new three.MeshBasicMaterial() });
  const camera = new three.PerspectiveCamera(50, 1, 0.1, 1e6);
  const drawn = distances.map((distance) => {
    camera.position.set(0, 0, distance);
    renderer.render(stage, camera);
    return { ...renderer.info.render };
  });

  await rapier.init();
  const world = new rapier.World({ x: 0, y: -9.81, z: 0 });
  const colliders = addColliders(rapier, world, scene);
  const found = { drawn, shapes: world.colliders.len(), clips: animations.length };
  const ball = drop && world.createRigidBody(rapier.RigidBodyDesc.dynamic().setTranslation(...drop).lockRotations());
  if (ball) world.createCollider(rapier.ColliderDesc.cuboid(0.15, 0.1, 0.15), ball);
  const mixer = new three.AnimationMixer(scene);
  for (const clip of animations) mixer.clipAction(clip).play();
  for (let step = 0; step < 59; step++) {
    mixer.update(1 / 60);
    colliders.update();
    world.step();
  }
  return { ...found, rests_at: ball && ball.translation().y - 0.1, turns: colliders.bodies.map((body) => body.rotation().z) };
}

const [settings, ...files] = process.argv.slice(2);
console.log(JSON.stringify(await runEach(inspect, JSON.parse(settings), files)));
