// npm packs nothing from outside this folder, so `npm pack` borrows the levels and the licence.

import { copyFileSync, mkdirSync, rmSync } from "node:fs";

rmSync("levels", { recursive: true, force: true });
rmSync("LICENSE", { force: true });
if (process.argv[2] === "add") {
  mkdirSync("levels");
  copyFileSync("../LICENSE", "LICENSE");
  for (const level of ["easy", "standard", "expert"]) {
    for (const name of [`${level}-2p.safetensors`, `${level}-4p.safetensors`]) {
      copyFileSync(`../checkpoints/${name}`, `levels/${name}`);
    }
  }
}
