// npm packs nothing from outside this folder, so `npm pack` borrows the levels and the licence.

import { copyFileSync, mkdirSync, readdirSync, rmSync } from "node:fs";

rmSync("levels", { recursive: true, force: true });
rmSync("LICENSE", { force: true });
if (process.argv[2] === "add") {
  mkdirSync("levels");
  copyFileSync("../LICENSE", "LICENSE");
  for (const name of readdirSync("../checkpoints")) {
    const isClassicLevel = /^(easy|standard|expert)-.*[24]p\.safetensors$/.test(name);
    if (isClassicLevel) copyFileSync(`../checkpoints/${name}`, `levels/${name}`);
  }
}
