// Every test of the studio's page, in one browser: starting one is the slow part.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { withPage } from "../browser.js";
import drawing from "./drawing.js";
import editing from "./editing.js";
import guards from "./guards.js";
import models from "./models.js";
import recipes from "./recipes.js";
import { Session } from "./session.js";

const options = { viewport: { width: 1000, height: 600 }, reducedMotion: "reduce", permissions: ["clipboard-read", "clipboard-write"] };

test("tenon studio", (suite) => withPage(async (page) => {
  const session = new Session(page, mkdtempSync(join(tmpdir(), "tenon-test-"))), faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push(`a script ran: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => /^(blob:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(`it asked for ${request.url()}`));
  await page.addInitScript(() => { // so that a test can read what was drawn
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, wishes) {
      return getContext.call(this, kind, { ...wishes, preserveDrawingBuffer: true });
    };
  });
  await session.start();
  try {
    for (const tests of [recipes, editing, drawing, models, guards])
      for (const [name, run] of Object.entries(tests)) await suite.test(name, { timeout: 90000 }, () => run(session, page));
    await suite.test("nothing went wrong in the page, and it needed no network", () => assert.deepEqual(faults, []));
  } finally {
    await session.stop();
    rmSync(session.folder, { recursive: true });
  }
}, options));
