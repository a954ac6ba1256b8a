import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import { build } from "esbuild";

async function buildKernel() {
  let binary;
  const flags = "-O3 --runtime stub --enable simd --noAssert --use abort= --disableWarning 112";
  const { error, stderr } = await asc.main(
    ["workers/kernel/index.ts", "-o", "kernel.wasm", ...flags.split(" ")],
    {
      writeFile(_name, contents) {
        binary = contents;
      },
    },
  );
  if (error) throw new Error(stderr.toString());
  const text = Buffer.from(binary).toString("base64");
  writeFileSync("src/dice/kernel.generated.ts", `export const KERNEL: string = "${text}";\n`);
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
await buildKernel();
await build({
  entryPoints: { index: "src/index.ts", worker: "workers/node.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  packages: "external",
  target: "node20",
});
