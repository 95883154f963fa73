// A page in headless Chromium that can import three.js and our helper, and load some files.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { withPage } from "./browser.js";

const SITE = "http://localhost/"; // every request is answered here, and none reaches a socket
const IMPORTS = { three: "/three/build/three.module.js", "three/addons/": "/three/examples/jsm/" };
const PAGE = `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;

function answer(path, files) {
  if (path.startsWith("/model/")) return { body: readFileSync(files[path.split("/")[2]]) };
  if (!/\.m?js$/.test(path)) return { contentType: "text/html", body: PAGE };
  const script = path === "/tenon.js" ? "../../engines/three/tenon.js" : `node_modules${path}`;
  return { contentType: "text/javascript", path: fileURLToPath(new URL(script, import.meta.url)) };
}

/** Runs `work` in the page for each file, with the settings and its `url`, and lists the results. */
export function runEach(work, settings, files) {
  return withPage(async (page) => {
    await page.route("**/*", (route) => route.fulfill(answer(new URL(route.request().url()).pathname, files)));
    await page.goto(SITE);
    const results = [];
    for (const index of files.keys()) results.push(await page.evaluate(work, { ...settings, url: `/model/${index}` }));
    return results;
  });
}

/** `draw` returns PNG data addresses by name, which are saved as FILE.NAME.png. Lists their paths. */
export async function drawEach(draw, settings, files) {
  return (await runEach(draw, settings, files)).flatMap((pictures, index) =>
    Object.entries(pictures).map(([name, address]) => {
      const path = `${files[index]}.${name}.png`;
      writeFileSync(path, Buffer.from(address.split(",")[1], "base64"));
      return path;
    }));
}
