// Writes a glTF file again as a GLB through glTF-Transform: as it is, or with Draco.
// Usage: compress.js copy|draco FROM TO
import { NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS, KHRDracoMeshCompression } from "@gltf-transform/extensions";

const [method, from, to] = process.argv.slice(2);
const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
const document = await io.read(from);
if (method === "draco") {
  const { default: draco } = await import("draco3dgltf");
  io.registerDependencies({ "draco3d.encoder": await draco.createEncoderModule() });
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
}
await io.write(to, document);
console.log("{}");
