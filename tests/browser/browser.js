// Serves a folder on the loopback address, and opens it in the headless Chromium on PATH.
// `tests/it/browser.rs` runs the scripts that use this.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

import { chromium } from "playwright-core";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

// WebGL without a GPU, and no traffic of the browser's own.
const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
];

function executable() {
  const candidates = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!found) throw new Error("chromium is not on PATH, and CHROMIUM is not set");
  return found;
}

// A static server. Each file comes from the first of `folders` that has it.
async function serve(folders) {
  const server = createServer(async (request, reply) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const name = path.posix.normalize(decodeURIComponent(pathname)).replace(/\/$/, "/index.html");
    for (const folder of folders) {
      const body = await readFile(path.join(folder, name)).catch(() => null);
      if (!body) continue;
      const type = TYPES[path.extname(name)] ?? "application/octet-stream";
      return reply.writeHead(200, { "content-type": type, "content-length": body.length }).end(body);
    }
    reply.writeHead(name === "/favicon.ico" ? 204 : 404).end();
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return server;
}

/**
 * Serves `folders`, and gives the result of `use(page, { url, problems })`. `page` is Playwright's and still blank.
 * `url` is the site's, with a final slash. `options` are those of a Playwright context, such as `hasTouch`.
 *
 * Throws at an uncaught exception, and if `problems` is not empty at the end. It collects errors on the console,
 * and requests for any other site, which aren't sent. A test takes out those that it expects.
 */
export async function withPage(folders, use, options = {}) {
  const server = await serve([folders].flat());
  const url = `http://127.0.0.1:${server.address().port}/`;
  const problems = [];
  let browser;
  try {
    browser = await chromium.launch({ executablePath: executable(), args: FLAGS });
    const context = await browser.newContext({ viewport: { width: 960, height: 600 }, ...options });
    context.setDefaultTimeout(120_000);
    await context.route(
      (address) => !address.href.startsWith(url),
      (route) => {
        problems.push(`a request for ${route.request().url()}`);
        return route.abort();
      },
    );
    const page = await context.newPage();
    const crash = new Promise((_, reject) => page.on("pageerror", reject));
    page.on("console", (message) => {
      if (message.type() === "error") problems.push(`${message.text()} (${message.location().url})`);
    });
    const result = await Promise.race([use(page, { url, problems }), crash]);
    if (problems.length > 0) throw new Error("the page had errors");
    return result;
  } finally {
    for (const problem of problems) console.error(problem);
    await browser?.close();
    server.close();
  }
}
