// Times 100 pieces of one OBJ, with normals and UVs: in WebAssembly, natively, and by three-pinata.
//
//     ./dev web bench [MODEL.obj]    by default spot.obj, in the folder that SUNDER_MODELS names
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { DestructibleMesh, FractureOptions } from '@dgreenheck/three-pinata';
import { load } from 'sunder-wasm/three';
import * as THREE from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

const { SUNDER_MODELS, SUNDER_COMMAND } = process.env;
const path = process.argv[2] ?? (SUNDER_MODELS && `${SUNDER_MODELS}/spot.obj`);
if (!path) throw new Error('name a watertight OBJ, or set SUNDER_MODELS');

const geometry = mergeVertices(
  new OBJLoader().parse(readFileSync(path, 'utf8')).children[0].geometry.deleteAttribute('normal'),
);
geometry.computeVertexNormals();
const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial());
const { position, normal, uv } = geometry.attributes;
const sunder = await load();
const solid = sunder.core.prepare({
  positions: position.array,
  normals: normal.array,
  uvs: uv ? [uv.array] : [],
  indices: geometry.index.array,
});

const best = (repeats, measure) => Math.min(...Array.from({ length: repeats }, measure));

/** CPU time, with that of the collector's and compiler's threads. */
function time(repeats, work) {
  return best(repeats, () => {
    const start = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
}

/** They take turns, and the best run of each counts, as other work on the machine can only add time. */
function round() {
  const words = [
    'shatter',
    path,
    '-o',
    `${import.meta.dirname}/pieces.glb`,
    '--pieces',
    '100',
    '--seed',
    '0',
    '--threads',
    '1',
    '--repeat',
    '3',
    '--json',
  ];
  const runs = Array.from({ length: 10 }, () => JSON.parse(execFileSync(SUNDER_COMMAND, words)).ms);
  const native = (stage) => Math.min(...runs.map((ms) => ms[stage]));
  return {
    nativeFracture: native('fracture'),
    nativeWhole: native('prepare') + native('fracture'),
    fracture: time(30, () => solid.shatter({ pieces: 100 }).dispose()),
    whole: time(30, () => sunder.shatter(mesh, { pieces: 100 })),
    peer: time(1, () =>
      new DestructibleMesh(geometry, mesh.material).fracture(
        new FractureOptions({ fractureMethod: 'voronoi', fragmentCount: 100, voronoiOptions: { mode: '3D' }, seed: 1 }),
      ),
    ),
  };
}

const rounds = Array.from({ length: 5 }, round);
const ms = Object.fromEntries(Object.keys(rounds[0]).map((key) => [key, Math.min(...rounds.map((each) => each[key]))]));
const row = (own, native) => ({
  ms: +own.toFixed(2),
  'native ms': +native.toFixed(2),
  'times native': +(own / native).toFixed(2),
});
console.table({
  'The fracture of a prepared solid': row(ms.fracture, ms.nativeFracture),
  'From a Mesh to Meshes': row(ms.whole, ms.nativeWhole),
});
console.log(
  `three-pinata, from a Mesh to Meshes: ${ms.peer.toFixed(0)} ms, which is ${(ms.peer / ms.whole).toFixed(0)} times as long`,
);
