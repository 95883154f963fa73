// Draws GLB files with three.js as `tenon render --lighting plain` does, each to FILE.three.png.
// Usage: three_still.js '{"size": [w, h], "camera": [x, y, z], "look_at": [x, y, z]}' FILE...
import { drawEach } from "./three_page.js";

async function draw({ size: [width, height], camera: position, look_at: target, url }) {
  const three = await import("three");
  const { GLTFLoader } = await import("/three/examples/jsm/loaders/GLTFLoader.js");
  const yUp = ([x, y, z]) => new three.Vector3(x, z, -y);

  const camera = new three.PerspectiveCamera(50, width / height, 0.05, 100);
  camera.filmGauge = 36;
  camera.setFocalLength(50);
  camera.position.copy(yUp(position));
  camera.lookAt(yUp(target));

  const sun = new three.DirectionalLight(0xffffff, 3);
  sun.position.copy(camera.position).sub(yUp(target)).setY(0).normalize()
    .applyAxisAngle(new three.Vector3(0, 1, 0), -Math.PI / 4).setY(1);

  const scene = new three.Scene().add(sun, (await new GLTFLoader().loadAsync(url)).scene);
  const renderer = new three.WebGLRenderer({ antialias: true });
  renderer.setSize(width, height);
  renderer.render(scene, camera);
  return { three: renderer.domElement.toDataURL("image/png") };
}

const [settings, ...files] = process.argv.slice(2);
console.log(JSON.stringify(await drawEach(draw, JSON.parse(settings), files)));
