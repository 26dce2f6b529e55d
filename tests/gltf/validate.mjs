// Passes each .glb file through Khronos' validator, and fails on any error.
// Usage: node validate.mjs PACKAGES FILE..., where PACKAGES is the folder that has node_modules.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, resolve } from "node:path";
import process from "node:process";

const ERROR = 0;
const WARNING = 1;
// Notes that real meshes give by the thousand.
const IGNORED = ["ACCESSOR_INDEX_TRIANGLE_DEGENERATE", "IMAGE_NPOT_DIMENSIONS"];

const [packages, ...files] = process.argv.slice(2);
const validator = createRequire(resolve(packages, "package.json"))("gltf-validator");

let failed = 0;
for (const file of files) {
    const { issues } = await validator.validateBytes(new Uint8Array(await readFile(file)), { ignoredIssues: IGNORED });
    console.log(`${basename(file)}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    for (const issue of issues.messages.filter(({ severity }) => severity === ERROR || severity === WARNING).slice(0, 10))
        console.log(`  ${issue.code} at ${issue.pointer}: ${issue.message}`);
    failed += issues.numErrors > 0;
}
console.log(`${files.length - failed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
