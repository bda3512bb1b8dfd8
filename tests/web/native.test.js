// The same bits as the native library, which the `sunder` command stands for.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { readPieces } from 'sunder-wasm';
import { load } from 'sunder-wasm/three';
import { loadGlb, material, root } from './support.js';

const vase = `${root}/examples/models/vase.glb`;
const [sunder, gltf] = [await load(), await loadGlb(vase)];

function native(verb, file, ...options) {
  execFileSync(process.env.SUNDER_COMMAND, [verb, vase, '-o', file, ...options], { stdio: 'pipe' });
  return file;
}

/** Numbers print in full, so equal text is equal bits. Normals are left out, as the command's importer rounds them. */
function bitsOf(piece) {
  const triangles = [];
  piece.traverse(({ geometry }) => {
    const corner = (i) => [0, 1, 2].map((k) => geometry.attributes.position.getComponent(geometry.index.getX(i), k));
    for (let i = 0; i < (geometry?.index.count ?? 0); i += 3) triangles.push([i, i + 1, i + 2].map(corner).join());
  });
  return { place: piece.position.toArray(), volume: piece.userData.volume, triangles: triangles.sort() };
}

async function assertSameBits(pieces, file) {
  const { scene } = await loadGlb(file);
  assert.equal(scene.getObjectByName(`piece_${pieces.length}`), undefined);
  for (const piece of pieces) assert.deepEqual(bitsOf(piece), bitsOf(scene.getObjectByName(piece.name)));
}

for (const pattern of ['uniform', 'impact', 'radial', 'splinters', 'bricks']) {
  test(`the ${pattern} pattern`, async () => {
    const file = native('shatter', 'pieces.glb', '--pieces', '40', '--seed', '5', '--pattern', pattern);
    await assertSameBits(sunder.shatter(gltf, { pieces: 40, seed: 5, pattern }), file);
  });
}

test('a slice', async () => {
  const file = native('slice', 'halves.glb', '--point', '0,0.25,0', '--normal', '0.5,1,0');
  await assertSameBits(sunder.slice(gltf, { point: [0, 0.25, 0], normal: [0.5, 1, 0] }), file);
});

test('every attribute, hull and bond, from the mesh that the command read', async () => {
  const world = await sunder.createWorld();
  const file = native('cook', 'vase.sunder', '--pieces', '40', '--seed', '5', '--roughness', '0.5', '--uv-scale', '2');
  const cooked = world.loadAsset(readFileSync(file), [material()]).core;
  const options = { pieces: 40, seed: 5, roughness: 0.5, uvScale: 2 };
  assert.deepEqual(
    sunder.core.shatter(cooked.whole(), { ...options, density: 2600, colliders: { maxPoints: 44 } }),
    readPieces(cooked.fragments()),
  );
  const asset = world.simulation.shatterAsset(
    cooked.whole(),
    { pieces: 40, seed: 5 },
    { cut: { roughness: 0.5, seed: 5 } },
  );
  assert.equal(asset.fingerprint(), cooked.fingerprint());
});
