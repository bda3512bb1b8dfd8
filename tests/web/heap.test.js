// A thousand rounds of create, break and dispose leave the heap level.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadSimulation } from 'sunder-wasm';
import { load } from 'sunder-wasm/three';
import { box } from './support.js';

const sunder = await load();
const mesh = box([1, 1, 1], [0, 1, -2]);

/** Tables grow to their size in the first rounds. After those, a leak of one byte a round would show. */
async function assertLevel(context, module, round) {
  for (let i = 0; i < 50; ++i) await round(i);
  const before = module.heapInUse;
  for (let i = 0; i < 1000; ++i) await round(i % 50);
  context.diagnostic(`${before} bytes in use before, and ${module.heapInUse} after`);
  assert.ok(module.heapInUse - before < 1000);
}

test('cuts, and cuts that fail', (context) =>
  assertLevel(context, sunder.core, (seed) => {
    sunder.shatter(mesh, { pieces: 5, seed, colliders: true });
    const prepared = sunder.prepare(mesh);
    prepared.slice({ point: mesh.position, normal: [1, seed, 0] });
    assert.throws(() => prepared.shatter({ pieces: 0 }));
    prepared.dispose();
  }));

function addAndBreak(world, seed) {
  const ids = [
    world.addPane({ position: [0, 1, 0], web: { rays: 4, rings: 1 } }),
    world.addDestructible(mesh, { pieces: 4, seed }),
    world.addCable({ start: [2, 2, 0], length: 1 }),
  ];
  world.shoot({ from: [0, 1, 1], direction: [0, 0, -1] });
  world.explode({ center: mesh.position, radius: 1 });
  assert.ok(world.update(1 / 60).filter(({ type }) => type === 'broke').length >= 2);
  return ids;
}

test('whole worlds', async (context) =>
  assertLevel(context, await loadSimulation(), async (seed) => {
    const world = await sunder.createWorld({ maxBodies: 256, maxContacts: 1024 });
    addAndBreak(world, seed);
    world.dispose();
  }));

test('things in one world', async (context) => {
  const world = await sunder.createWorld();
  await assertLevel(context, world.simulation, (seed) => {
    for (const id of addAndBreak(world, seed)) world.remove(id);
    world.update(1 / 60);
    assert.equal(world.group.children.length, 0);
  });
});
