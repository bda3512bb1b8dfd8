// Builds the package into dist/, or the demo into out/web-demo/, from the modules that CMake has left in build-wasm/.
// tools/web runs it: `node build.js package`, `demo` or `serve`.
import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';

process.chdir(import.meta.dirname);
const bundled = { absWorkingDir: process.cwd(), bundle: true, minify: true };
const root = resolve('../..');
const site = `${root}/out/web-demo`;

const run = (program, ...words) => execFileSync(program, words, { stdio: 'inherit' });

function writeTextModule(name, text) {
  writeFileSync(`src/generated/${name}.ts`, `export default ${JSON.stringify(text)} as string;\n`);
}

function generate() {
  run('python3', 'generate/generate.py', 'typescript', 'src/generated');
  for (const name of ['cutting', 'simulation']) {
    const wasm = readFileSync(`${root}/build-wasm/bin/sunder_web_${name}.wasm`);
    writeTextModule(`${name}-wasm`, gzipSync(wasm, { level: 9 }).toString('base64'));
  }
  const worker = esbuild.buildSync({ ...bundled, entryPoints: ['src/worker.ts'], write: false });
  writeTextModule('worker', worker.outputFiles[0].text);
}

/** The licences of what is compiled into the modules go with them. */
function copyLicences(folder) {
  const sources = `${root}/.env-sources`;
  const others = { Jolt: 'jolt/LICENSE', GLM: 'glm/copying.txt', Highway: 'highway/LICENSE' };
  mkdirSync(`${folder}/licences`);
  for (const [name, path] of Object.entries(others))
    copyFileSync(`${sources}/${path}`, `${folder}/licences/${name}.txt`);
  copyFileSync(`${root}/LICENSE`, `${folder}/licences/Sunder.txt`);
}

function buildPackage() {
  generate();
  rmSync('dist', { recursive: true, force: true });
  run('node_modules/.bin/tsc');
  copyLicences('dist');
  for (const page of ['web.md', 'web-core.md']) cpSync(`${root}/docs/${page}`, `dist/docs/${page}`);
  mkdirSync(`${root}/out`, { recursive: true });
  const tarball = execFileSync('npm', ['pack', '--silent'], { encoding: 'utf8' }).trim();
  copyFileSync(tarball, `${root}/out/sunder-web.tgz`);
  rmSync(tarball);
}

/** It uses the package by its name, as any other project would. */
function buildDemo() {
  rmSync(site, { recursive: true, force: true });
  esbuild.buildSync({
    ...bundled,
    entryPoints: ['demo/start.ts', 'demo/style.css'],
    outdir: site,
    format: 'esm',
    splitting: true,
  });
  copyFileSync('demo/index.html', `${site}/index.html`);
  cpSync(`${root}/examples/scenes`, `${site}/scenes`, { recursive: true });
  copyFileSync(`${root}/examples/models/vase.glb`, `${site}/vase.glb`);
  for (const file of ['draco_decoder.wasm', 'draco_wasm_wrapper.js'])
    cpSync(`node_modules/three/examples/jsm/libs/draco/gltf/${file}`, `${site}/draco/${file}`);
  writeFileSync(
    `${site}/samples.json`,
    execFileSync('node', [`${root}/build-wasm/bin/sunder_web_samples.js`], { maxBuffer: Infinity }),
  );
  copyLicences(site);
  copyFileSync('node_modules/three/LICENSE', `${site}/licences/three.js.txt`);
}

/** On the first free port from 8000, unless PORT names one. */
async function serve() {
  const { PORT, SUNDER_HOST = '127.0.0.1' } = process.env;
  const { port } = await (
    await esbuild.context({})
  ).serve({ servedir: site, host: SUNDER_HOST, ...(PORT && { port: Number(PORT) }) });
  console.log(
    `The demo is at http://${SUNDER_HOST}:${port}/, and its files are in out/web-demo/. Press Ctrl-C to stop.`,
  );
}

await { package: buildPackage, demo: buildDemo, serve }[process.argv[2]]();
