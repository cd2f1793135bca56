// `npm run lint`: oxlint on the repository's JavaScript, and TypeScript's checkJs on what the tsconfigs name.
// Both pass by the files in unchecked.txt. tsc itself cannot, since it reports on all that a file imports.

import { spawnSync } from "node:child_process";
import { readFileSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import ts from "typescript";

const ROOT = resolve(import.meta.dirname, "..");
const FOLDERS = ["benchmarks", "briscola_env", "examples", "js", "tests"];

const unchecked = readFileSync(resolve(ROOT, "js/unchecked.txt"), "utf8").split(/\r?\n/).map((path) => resolve(ROOT, path));
/** @param {string} path */
const isChecked = (path) => !unchecked.includes(realpathSync(path));

function passesLinter() {
  const files = ts.sys.readDirectory(ROOT, [".js", ".mjs"], [], FOLDERS).filter(isChecked);
  const oxlint = resolve(ROOT, "js/node_modules/oxlint/bin/oxlint");
  const options = ["--deny-warnings", "--deny=correctness", "--deny=eqeqeq", "--deny=no-var", "--deny=prefer-const"];
  return spawnSync(process.execPath, [oxlint, ...options, ...files], { cwd: ROOT, stdio: "inherit" }).status === 0;
}

/** @param {string} settings A tsconfig's name. */
function passesTypeCheck(settings) {
  const { config } = ts.readConfigFile(resolve(ROOT, "js", settings), ts.sys.readFile);
  const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, resolve(ROOT, "js"));
  const program = ts.createProgram(fileNames, options);
  const files = fileNames.filter(isChecked).map((name) => program.getSourceFile(name));
  const faults = [...errors, ...files.flatMap((file) => ts.getPreEmitDiagnostics(program, file))];
  process.stdout.write(ts.formatDiagnostics(faults, ts.createCompilerHost(options)));
  console.log(`checkJs found ${faults.length} faults in ${files.length} files.`);
  return faults.length === 0;
}

process.exitCode = [passesLinter(), ...["tsconfig.json", "tsconfig.worker.json"].map(passesTypeCheck)].includes(false) ? 1 : 0;
