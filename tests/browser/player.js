// Plays a published game: node player.js SITE OUT STEP…
// A step is one of the functions below and its arguments, such as "click 40 300". What they return is printed as a
// JSON list, and files go in OUT.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { gunzipSync } from "node:zlib";

import { withPage } from "./browser.js";

const [site, out, ...steps] = process.argv.slice(2);
const phone = { hasTouch: true, isMobile: true, viewport: { width: 844, height: 390 }, deviceScaleFactor: 2 };

function actions(page, { url, problems }) {
  // A software driver takes long over a frame, so time is counted in them.
  const frames = (count) =>
    page.evaluate(async (count) => {
      while (count-- > 0) await new Promise(requestAnimationFrame);
    }, Number(count));
  const andSettle = (act) => async (...words) => {
    await act(...words);
    await frames(4);
  };
  const screen = async (name) => {
    await page.waitForSelector(`body[data-screen="${name}"], body[data-screen="failed"]`, { state: "attached" });
    if (name !== "failed" && (await page.isVisible("[role=alert]"))) throw new Error(await page.innerText("[role=alert]"));
    await frames(2);
  };
  return {
    frames,
    screen,
    open: async () => void (await page.goto(url)),
    reload: async () => void (await page.reload()),
    press: andSettle((key) => page.keyboard.press(key)),
    click: andSettle((x, y) => page.mouse.click(Number(x), Number(y))),
    tap: andSettle((x, y) => page.touchscreen.tap(Number(x), Number(y))),
    picture: async (name) => void (await page.screenshot({ path: path.join(out, name) })),
    title: () => page.title(),
    // What the page says of a failure. The browser will have told the console too.
    failure: async () => {
      await screen("failed");
      problems.length = 0;
      return page.innerText("[role=alert]");
    },
    progress: () => page.$eval("progress", (bar) => bar.position),
    firstFrame: () => page.evaluate(() => performance.getEntriesByName("first-frame")[0].startTime),
    replay: async (name) => page.evaluate((text) => undercroft.replay(text), await readFile(path.join(out, name), "utf8")),
    // Writes the saved games into a folder, and gives their paths, the newest first.
    async saves(folder) {
      await mkdir(path.join(out, folder));
      const entries = await page.evaluate(() => Object.entries(localStorage));
      const saves = entries.filter(([key]) => key.endsWith(".save")).map(([key, value]) => [key, ...value.split(" ")]);
      const write = async ([key, , packed]) => {
        const file = path.join(out, folder, path.basename(key));
        await writeFile(file, gunzipSync(Buffer.from(packed, "base64")));
        return file;
      };
      return Promise.all(saves.sort((one, other) => other[1] - one[1]).map(write));
    },
  };
}

const play = async (page, context) => {
  const [known, results] = [actions(page, context), []];
  for (const [name, ...words] of steps.filter((step) => step !== "phone").map((step) => step.split(" "))) {
    const result = await known[name](...words);
    if (result !== undefined) results.push(result);
  }
  return results;
};
console.log(JSON.stringify(await withPage(site, play, steps.includes("phone") ? phone : {})));
