// `npm run lint`: oxlint on the repository's JavaScript, and TypeScript's checkJs on what the tsconfigs name.
// Both pass by the files in unchecked.txt. tsc itself cannot, since it reports on all that a file imports.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import ts from "typescript";

const ROOT = resolve(import.meta.dirname, "..");
/** @param {string} lines Paths from the repository's root. */
const pathsIn = (lines) => lines.split(/\r?\n/).filter(Boolean).map((path) => resolve(ROOT, path));

const unchecked = pathsIn(readFileSync(resolve(ROOT, "js/unchecked.txt"), "utf8"));
/** @param {string} path */
const isChecked = (path) => existsSync(path) && !unchecked.includes(resolve(path));

function passesLinter() {
  const listing = ["ls-files", "--cached", "--others", "--exclude-standard", "*.js", "*.mjs"];
  const files = pathsIn(execFileSync("git", listing, { cwd: ROOT, encoding: "utf8" })).filter(isChecked);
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
