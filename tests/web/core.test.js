// sunder-wasm without three.js: typed arrays, errors and lifetimes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CUT_GROUP, load, loadSimulation, readPieces, SunderError } from 'sunder-wasm';
import { assertNear } from './support.js';

const pyramid = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3] };
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

test('pieces are typed arrays, with masses and hulls', async () => {
  const pieces = (await load()).shatter(pyramid, { pieces: 7, density: 600, colliders: true });
  assertNear(sum(pieces.map(({ mass }) => mass)), 100);
  for (const { mesh, hulls } of pieces) {
    assert.ok(mesh.positions instanceof Float32Array && mesh.indices instanceof Uint32Array);
    assert.ok(mesh.groups.includes(CUT_GROUP) && hulls[0].length >= 12);
  }
});

test('repairs are reported, from the worker too', async () => {
  const sunder = await load();
  const heard = [];
  const open = { ...pyramid, indices: pyramid.indices.slice(3) };
  sunder.shatter(open, { onRepair: (repairs) => heard.push(repairs) });
  await sunder.shatterAsync(open, { onRepair: (repairs) => heard.push(repairs) });
  assert.deepEqual(heard, ['capped 1 hole', 'capped 1 hole']);
  assert.throws(() => sunder.shatter(open, { strict: true }), { code: 'bad_mesh' });
});

test('arrays of the wrong length never reach the library', async () => {
  const sunder = await load();
  const faults = [
    [{ normals: [0, 1, 0] }, /normals is for 1 vertices, but there are 4/],
    [{ uvs: [[0, 0]] }, /uvs\[0\] is for 1 vertices/],
    [{ materials: [0] }, /materials is for 1 triangles/],
    [{ positions: [0, 0] }, /positions must be a multiple of 3/],
    [{ indices: [0, 1, 9] }, /9/],
  ];
  for (const [fault, message] of faults) assert.throws(() => sunder.shatter({ ...pyramid, ...fault }), { message });
});

test('what was read stays whole when the memory grows', async () => {
  const sunder = await load();
  const [piece] = sunder.shatter(pyramid);
  const before = structuredClone(piece);
  const solid = sunder.prepare(pyramid);
  while (sunder.heapInUse < 60e6) solid.shatter({ pieces: 5000 });
  assert.deepEqual(piece, before);
  assert.deepEqual(sunder.shatter(pyramid)[0], before);
  sunder.dispose();
});

test('a use after dispose() is an error, and a second dispose() is not', async () => {
  const [sunder, simulation] = [await load(), await loadSimulation()];
  const [solid, orphan] = [sunder.prepare(pyramid), sunder.prepare(pyramid)];
  const [world, asset] = [simulation.createWorld(), simulation.shatterAsset(pyramid)];
  const pending = sunder.shatterAsync(pyramid);
  for (const object of [solid, solid, asset]) object.dispose();
  assert.throws(() => solid.volume(), new SunderError('stale_id', 'this Solid has been disposed'));
  assert.throws(() => world.addDestructible({ asset }), { message: 'this Asset has been disposed' });
  assert.throws(() => simulation.assetFromFragments(pyramid, orphan.shatter()), { message: /another module/ });
  for (const object of [sunder, simulation]) object.dispose();
  for (const call of [() => orphan.volume(), () => sunder.shatter(pyramid), () => world.physics.gravity()])
    assert.throws(call, { code: 'stale_id' });
  await assert.rejects(pending, { code: 'stale_id' });
});

test('glass and structures need no world', async () => {
  const simulation = await loadSimulation();
  const result = simulation.createGlass({ size: [2, 1], thickness: 0.005, kind: 'web' }).shatter({ point: [0.3, 0] });
  assertNear(sum([...readPieces(result.fragments()), ...result.dust()].map(({ mass }) => mass)), 2 * 0.005 * 2500);

  const pieces = [0, 1, 2].map((y) => ({ center: [0, y, 0], volume: 1, mass: 1 }));
  const bonds = [0, 1].map((a) => ({ a, b: a + 1, area: 1, center: [0, a + 0.5, 0], normal: [0, 1, 0] }));
  const tower = simulation.createStructure({ pieces, bonds, anchors: [0] });
  tower.breakBond(0);
  tower.update();
  assert.deepEqual(
    tower.pieceStates().map(({ island }) => tower.isHeld(island)),
    [true, false, false],
  );
});

test('the feed gives a falling body where physics says it is', async () => {
  const simulation = await loadSimulation();
  const world = simulation.createWorld({ physics: { gravity: [0, -2, 0] } });
  const body = world.addBody({
    setup: simulation.makeSetup([{ kind: 'sphere', radius: 1 }]),
    motion: 'dynamic',
    properties: { linearDamping: 0 },
    key: 7,
  });
  world.feeds.setLook(body, { mesh: pyramid });
  for (let step = 0; step < 60; ++step) world.step();
  const { meshes, instances, moves, colliders } = world.changes();
  assert.deepEqual([...meshes[0].mesh.positions], pyramid.positions);
  assert.deepEqual(instances[0].owner, { object: world.find(7), key: 7n, userData: 0n });
  assertNear(moves.transforms[1], -1, 0.04);
  assert.equal(colliders[0].shapes[0].shape.radius, 1);
  assert.equal(world.changes().moves.ids.length, 0);
});

test('a height field is checked, and met', async () => {
  const simulation = await loadSimulation();
  const field = { kind: 'height_field', columns: 3, rows: 2, spacing: [1, 1], heights: [0, 1, 2, 0, 1, 2] };
  assert.throws(() => simulation.makeSetup([{ ...field, heights: [0] }]), { message: /heights must be 6 numbers/ });
  const world = simulation.createWorld();
  world.addBody({ setup: simulation.makeSetup([field]), motion: 'fixed' });
  assertNear(world.physics.castRay({ from: [1.5, 9, 0.5], direction: [0, -1, 0] }).point.y, 1.5, 0.02);
});

test('a preset splits a mesh into its parts, and other options override it', async () => {
  const two = {
    positions: [...pyramid.positions, ...pyramid.positions.map((value, i) => (i % 3 === 0 ? value + 1 : value))],
    indices: [...pyramid.indices, ...pyramid.indices.map((index) => index + 4)],
  };
  const sunder = await load();
  const parts = sunder.shatter(two, { preset: 'timber', pieces: 1 });
  assert.deepEqual(
    parts.map(({ neighbours }) => neighbours),
    [[1], [0]],
  );
  assertNear(sum(parts.map(({ mass }) => mass)), 200);
  assertNear(sum(sunder.shatter(two, { preset: 'timber', density: 30, jagged: 1 }).map(({ mass }) => mass)), 10);
  assert.throws(() => sunder.shatter(two, { preset: 'timbre' }), { message: /timber/ });
});
