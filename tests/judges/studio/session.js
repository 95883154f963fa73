// A studio in a scratch folder, and the ways that a test uses its page.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const TENON = process.env.TENON ?? fileURLToPath(new URL("../../../build/tenon", import.meta.url));

/** Tries an assertion until it holds, since the page answers in its own time. */
export async function eventually(check) {
  for (const deadline = Date.now() + 30000; ; await sleep(30)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export class Session {
  constructor(page, folder) {
    Object.assign(this, { page, folder });
  }

  async start(port = 0) {
    this.server = spawn(TENON, ["studio", "--no-open", "--quiet", "--port", port], { cwd: this.folder, stdio: ["ignore", "pipe", "inherit"] });
    this.address = String((await once(this.server.stdout, "data"))[0]).trim();
  }

  async stop() {
    if (this.server.kill()) await once(this.server, "exit");
  }

  write(name, content) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), content);
  }

  read(name, encoding = "utf8") {
    return readFileSync(join(this.folder, name), encoding);
  }

  has(name) {
    return existsSync(join(this.folder, name));
  }

  /** Within the page, without loading it again. */
  async open(source) {
    await this.page.goto(`${this.address}#${encodeURIComponent(source)}`);
    await this.page.waitForSelector(source ? `h1[title="${source}"]` : ".start");
  }

  /** Waits for the verdict, and returns it. */
  async built() {
    return (await this.page.waitForSelector(".status:not(:has(.running)) .verdict:not(.pending)")).textContent();
  }

  text(selector) {
    return this.page.locator(selector).first().textContent();
  }

  figure(name) {
    return this.text(`.figures div:has(dt:text-is("${name}")) dd`);
  }

  /** Without waiting for frames to show that the element is still, which is slow without a GPU. */
  click(selector) {
    return this.page.locator(`${selector} >> visible=true`).first().click({ force: true });
  }

  press(name, role = "button") {
    return this.page.getByRole(role, { name, exact: true }).click({ force: true });
  }

  field(name) {
    return this.page.locator(`.panel:not([hidden]) [data-name="${name}"]`);
  }

  async type(name, value) {
    await this.field(name).locator("input[type=text]").fill(value);
    await this.page.keyboard.press("Enter");
  }

  /** A point of an element, by shares of its width and height. */
  async at(selector, x = 0.5, y = 0.5) {
    await this.page.waitForSelector(selector, { state: "attached" });
    const box = await this.page.evaluate((selector) => document.querySelector(selector).getBoundingClientRect().toJSON(), selector);
    return [box.x + x * box.width, box.y + y * box.height];
  }

  async drag(from, to, options = {}) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down(options);
    await this.page.mouse.move(...to, { steps: 2 });
    await this.page.mouse.up(options);
  }

  /** What the browser keeps for a source, once the page's timer for that has run. */
  async kept(source) {
    await this.page.evaluate(() => new Promise((wake) => setTimeout(wake, 210)));
    return this.page.evaluate((name) => JSON.parse(localStorage[Object.keys(localStorage).find((key) => key.endsWith(` ${name}`))]), source);
  }

  /** The viewport's colours, 96 pixels square, once an action has been drawn. */
  async pixels(action) {
    await action();
    const data = await this.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      const pen = new OffscreenCanvas(96, 96).getContext("2d", { willReadFrequently: true });
      pen.drawImage(document.querySelector(".viewport canvas"), 0, 0, 96, 96);
      return [...pen.getImageData(0, 0, 96, 96).data];
    });
    return Array.from({ length: 96 * 96 }, (_, i) => data.slice(4 * i, 4 * i + 4));
  }

  /** Drops files on the page: names with their text, or with a size. */
  drop(files) {
    return this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, content] of Object.entries(files))
        dataTransfer.items.add(new File([typeof content === "number" ? new ArrayBuffer(content) : content], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
    }, files);
  }
}
