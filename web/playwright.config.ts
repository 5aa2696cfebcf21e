// `scripts/playground test` runs these, with MOONRING set to the command.

import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = 8194;

export default defineConfig({
  testDir: "tests",
  outputDir: "node_modules/.test-results",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
  reporter: "list",
  forbidOnly: true,
  projects: [
    { name: "tests", testMatch: "*.spec.ts" },
    { name: "bench", testMatch: "bench.ts", timeout: 900_000 },
  ],
  webServer: { command: `node build.js ${PORT}`, port: PORT },
  use: {
    baseURL: `http://127.0.0.1:${PORT}/`,
    viewport: { width: 1400, height: 860 },
    actionTimeout: 30_000,
    launchOptions: {
      executablePath:
        process.env.CHROMIUM ?? execSync("command -v chromium || command -v google-chrome").toString().trim(),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
});
