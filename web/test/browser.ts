// Chromium, and a server for a built page. CHROMIUM names the browser if it is not `chromium` on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, type TestContext } from "node:test";
import { type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { preview } from "vite";

export const KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

type Opener = (context: TestContext, fields?: Record<string, string>, options?: BrowserContextOptions) => Promise<Page>;

/**
 * Serves a Vite project's build, and gives a way to open it with fields in the address. A test fails if its page
 * throws, logs an error, or asks another server for anything.
 */
export async function serve(root: string): Promise<{ open: Opener; close: () => Promise<void> }> {
  const server = await preview({ root, preview: { host: "127.0.0.1", port: 0 }, logLevel: "error" });
  const address = server.resolvedUrls?.local[0] ?? "";
  const open: Opener = async (context, fields = {}, options = {}) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, ...options });
    const mishaps: string[] = [];
    page.on("pageerror", (error) => mishaps.push(error.message));
    page.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
    page.on("request", (request) => request.url().startsWith(address) || mishaps.push(request.url()));
    context.after(async () => {
      await page.close();
      assert.deepEqual(mishaps, []);
    });
    await page.goto(`${address}#${new URLSearchParams(fields)}`);
    return page;
  };
  return { open, close: () => server.close() };
}

export function square(page: Page, name: string): Locator {
  return page.locator(`[data-square=${name}]`);
}

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

/** Waits until the text is to be seen in the element. */
export function shows(element: Locator, text: string | RegExp): Promise<void> {
  return element.filter({ hasText: text }).first().waitFor();
}

/** Waits until the board's FEN begins so. */
export async function hasFen(page: Page, start: string): Promise<void> {
  await page.waitForFunction(
    (start) => document.querySelector<HTMLInputElement>(".fen")?.value.startsWith(start),
    start,
  );
}

export async function marked(page: Page, mark: string): Promise<string[]> {
  const squares = page.locator(`.square.${mark}`);
  return (await squares.evaluateAll((all) => all.map((element) => element.dataset.square ?? ""))).sort();
}
