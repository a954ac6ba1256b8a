import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "ritual-odds": new URL("dist/index.js", import.meta.url).href } },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/build.ts",
    // Vitest would leave a core idle, which on two cores is half of them.
    maxWorkers: "100%",
    // Each worker runs file after file in one process, so the source is loaded and warmed up once.
    isolate: false,
    // No test measures time. This only ends one that hangs.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 60_000 } },
    server: {
      deps: {
        // The built library runs as it does for users, untransformed.
        external: [/[\\/]dist[\\/]/],
        // resvg can be started only once, so the source gets a copy apart from the built library's.
        inline: ["@resvg/resvg-wasm"],
      },
    },
  },
});
