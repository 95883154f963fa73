// A page in headless Chromium that can import three.js and load some files.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { withPage } from "./browser.js";

const SITE = "http://localhost/"; // every request is answered here, and none reaches a socket
const PAGE = `<script type="importmap">{"imports": {"three": "/three/build/three.module.js"}}</script>`;

/**
 * Runs `draw` in the page for each file, with the settings and its `url`. That returns PNG data
 * addresses by name, which are saved as FILE.NAME.png. Returns the paths of them all.
 */
export function drawEach(draw, settings, files) {
  return withPage(async (page) => {
    await page.route("**/*", (route) => {
      const path = new URL(route.request().url()).pathname;
      if (path.startsWith("/three/"))
        return route.fulfill({ path: fileURLToPath(new URL(`node_modules${path}`, import.meta.url)) });
      if (path.startsWith("/model/"))
        return route.fulfill({ body: readFileSync(files[path.split("/")[2]]) });
      return route.fulfill({ contentType: "text/html", body: PAGE });
    });
    await page.goto(SITE);
    const paths = [];
    for (const [index, file] of files.entries()) {
      const pictures = await page.evaluate(draw, { ...settings, url: `/model/${index}` });
      for (const [name, address] of Object.entries(pictures)) {
        paths.push(`${file}.${name}.png`);
        writeFileSync(paths.at(-1), Buffer.from(address.split(",")[1], "base64"));
      }
    }
    return paths;
  });
}
