/** Chromium, for the pages that Kiln writes. */

import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { onTestFinished } from "vitest";
import { hasTool } from "./tools.ts";

export const HAS_BROWSER = hasTool("chromium");

export function launchBrowser() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A page that closes when the test ends. `problems` gathers its uncaught errors and its dialogs. */
export async function openPage(url: string) {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("dialog", (dialog) => problems.push(dialog.message()) && dialog.dismiss());
  await page.goto(url);
  return { page, problems };
}
