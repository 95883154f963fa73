// Draws each SVG in Chromium and prints, as JSON, the pixels that it inks: [x, y] from the top left.
// Usage: node svg_ink.js FILE.svg...
import { readFileSync } from "node:fs";
import { withPage } from "./browser.js";

const drawings = process.argv.slice(2).map((path) => readFileSync(path).toString("base64"));
await withPage(async (page) => {
  const inked = await page.evaluate((files) => Promise.all(files.map(async (file) => {
    const image = new Image();
    image.src = `data:image/svg+xml;base64,${file}`;
    await image.decode();
    const { naturalWidth: width, naturalHeight: height } = image;
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0, width, height);
    const pixels = [];
    for (let i = 0; i < width * height; i++) {
      if (data[4 * i + 3] > 24) pixels.push([i % width, Math.floor(i / width)]);
    }
    return pixels;
  })), drawings);
  console.log(JSON.stringify(inked));
});
