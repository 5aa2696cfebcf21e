// `scripts/playground test` runs these, with MOONRING set to the command.

import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = 8194;

/** The first of some programs that is installed. */
function installed(...names: string[]): string {
  const found = execSync(`${names.map((name) => `command -v ${name}`).join(" || ")} || true`);
  return found.toString().trim() || names[0];
}

const chromium = {
  launchOptions: {
    executablePath: process.env.CHROMIUM ?? installed("chromium", "google-chrome"),
    args: ["--disable-gpu", "--disable-quic"],
  },
};
/** An ordinary Firefox, driven by WebDriver BiDi. */
const firefox = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: { executablePath: process.env.FIREFOX ?? installed("firefox", "firefox-esr") },
} as const;

export default defineConfig({
  testDir: "tests",
  outputDir: "node_modules/.test-results",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
  reporter: "list",
  forbidOnly: true,
  projects: [
    { name: "test", testMatch: "*.spec.ts", use: chromium },
    { name: "firefox", testMatch: "*.spec.ts", grep: /@main/, use: firefox },
    { name: "bench", testMatch: "bench.ts", timeout: 900_000, use: chromium },
  ],
  webServer: { command: `node build.js ${PORT}`, port: PORT },
  use: { baseURL: `http://127.0.0.1:${PORT}/`, viewport: { width: 1400, height: 860 }, actionTimeout: 30_000 },
});
