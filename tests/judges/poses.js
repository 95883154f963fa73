// Plays a glTF, GLB or FBX file's animations in three.js, and prints where its vertices are
// at each of some times: [[[x, y, z], ...], ...] for each file.
// Usage: poses.js '[SECONDS, ...]' FILE...
import { readFileSync } from "node:fs";
import { AnimationMixer, Texture, Vector3 } from "three";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

// What the loaders expect of a browser.
globalThis.self = globalThis;
globalThis.ProgressEvent = Event;

async function load(file) {
  const bytes = new Uint8Array(readFileSync(file)).buffer;
  if (file.endsWith(".fbx")) {
    const scene = new FBXLoader().parse(bytes, "");
    scene.scale.setScalar(scene.userData.unitScaleFactor / 100);
    return { scene, animations: scene.animations };
  }
  const loader = new GLTFLoader();
  loader.register(() => ({ name: "no images", loadTexture: async () => new Texture() }));
  return loader.parseAsync(bytes, "");
}

function vertices(scene) {
  const points = [];
  scene.updateMatrixWorld(true);
  scene.traverse((object) => {
    for (let i = 0; object.isMesh && i < object.geometry.attributes.position.count; i++)
      points.push(object.getVertexPosition(i, new Vector3()).applyMatrix4(object.matrixWorld).toArray());
  });
  return points;
}

const [times, ...files] = process.argv.slice(2);
const poses = [];
for (const file of files) {
  const { scene, animations } = await load(file);
  const mixer = new AnimationMixer(scene);
  for (const clip of animations) mixer.clipAction(clip).play();
  poses.push(JSON.parse(times).map((seconds) => {
    mixer.setTime(seconds);
    return vertices(scene);
  }));
}
console.log(JSON.stringify(poses));
