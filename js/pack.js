// npm packs nothing from outside this folder, and follows no link, so `npm pack` borrows the levels, the
// licence and the page's card art.

import { copyFileSync, cpSync, existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";

rmSync("levels", { recursive: true, force: true });
rmSync("LICENSE", { force: true });
if (existsSync("art.link")) {
  rmSync("art", { recursive: true, force: true });
  renameSync("art.link", "art");
}
if (process.argv[2] === "add") {
  mkdirSync("levels");
  copyFileSync("../LICENSE", "LICENSE");
  for (const name of readdirSync("../checkpoints")) {
    const isLevel = /^(easy|standard|expert)-.*\dp\.safetensors$/.test(name);
    if (isLevel) copyFileSync(`../checkpoints/${name}`, `levels/${name}`);
  }
  if (!lstatSync("art").isDirectory()) {
    renameSync("art", "art.link");
    cpSync("../briscola_env/app/web/static/art", "art", { recursive: true });
  }
}
