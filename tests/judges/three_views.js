// Draws GLB files with three.js in a lit room, framed as the first is, to FILE.N.png for each time.
// Usage: three_views.js '{"clip": NAME, "times": [SECONDS, ...], "level": N}' FILE...
import { drawEach } from "./three_page.js";

async function draw({ clip, times = [0], level = 0, side = 200, url }) {
  const three = await import("three");
  const { GLTFLoader } = await import("/three/examples/jsm/loaders/GLTFLoader.js");
  const { RoomEnvironment } = await import("/three/examples/jsm/environments/RoomEnvironment.js");
  const { MeshoptDecoder } = await import("/three/examples/jsm/libs/meshopt_decoder.module.js");

  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register(({ json }) => ({
    name: "a lower level",
    beforeRoot() {
      for (const node of json.nodes) {
        const lower = node.extensions?.MSFT_lod?.ids[level - 1];
        if (lower !== undefined) Object.assign(node, json.nodes[lower]);
      }
    },
  }));
  const model = await loader.loadAsync(url);
  if (!globalThis.stage) {
    const renderer = new three.WebGLRenderer({ antialias: true });
    renderer.setSize(side, side);
    const room = new three.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0, 0.1, 100, { size: 32 }).texture;
    const { center, radius } = new three.Box3().setFromObject(model.scene).getBoundingSphere(new three.Sphere());
    const camera = new three.PerspectiveCamera(40, 1, radius / 10, 10 * radius);
    camera.position.set(1.7, 0.7, 1.9).multiplyScalar(radius).add(center);
    camera.lookAt(center);
    globalThis.stage = { renderer, room, camera };
  }
  const { renderer, room, camera } = globalThis.stage;
  const scene = Object.assign(new three.Scene().add(model.scene), { environment: room, background: room });
  const mixer = new three.AnimationMixer(model.scene);
  const action = model.animations.find(({ name }) => name === clip);
  if (action) mixer.clipAction(action).play();
  return Object.fromEntries(times.map((seconds, index) => {
    mixer.setTime(seconds);
    renderer.render(scene, camera);
    return [index, renderer.domElement.toDataURL("image/png")];
  }));
}

const [settings, ...files] = process.argv.slice(2);
console.log(JSON.stringify(await drawEach(draw, JSON.parse(settings), files)));
