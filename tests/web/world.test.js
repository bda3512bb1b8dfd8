// A world in three.js: what its group shows is measured, and not asked of Sunder.
import assert from 'node:assert/strict';
import { afterEach, beforeEach, test } from 'node:test';
import { load } from 'sunder-wasm/three';
import * as THREE from 'three';
import {
  areaOf,
  assertNear,
  assertSameBounds,
  boundsOf,
  box,
  material,
  runFor,
  skinnedColumn,
  trianglesOf,
  volumeOf,
} from './support.js';

const sunder = await load();
let world;

async function worldWithFloor() {
  const made = await sunder.createWorld();
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(100, 100)).rotateX(-Math.PI / 2);
  new THREE.Scene().add(floor);
  made.addBody(floor, { motion: 'fixed' });
  return made;
}

beforeEach(async () => (world = await worldWithFloor()));
afterEach(() => world.dispose());

const shot = { from: [0.1, 1.5, 5], direction: [0, 0, -1] };
const footing = new THREE.Box3(new THREE.Vector3(-9, -2, -9), new THREE.Vector3(9, -0.95, 9));

test('a window breaks, and its shards fall to the floor', () => {
  const renderMaterial = material();
  const pane = world.addPane({ size: [2, 1], position: [0, 1.5, 0], renderMaterial });
  assertNear(areaOf(renderMaterial, world.group), 4);
  assert.equal(world.shoot(shot)[0].hit.object, pane);
  assert.ok(
    runFor(world, 3).some(({ type, object, material }) => type === 'broke' && object === pane && material === 'glass'),
  );
  assertNear(areaOf(renderMaterial, world.group), 4, 0.04);
  assertNear(boundsOf(world.group).min.y, 0, 0.01);
  assert.equal(world.group.children.length, 3);

  world.panes.reset(pane);
  world.update(0);
  assertNear(boundsOf(world.group).min.y, 1);
  world.remove(pane);
  assert.equal(world.group.children.length, 0);
});

test('a pane takes the place of a curved surface, and cracks where it is shot', () => {
  const globe = new THREE.Mesh(new THREE.SphereGeometry(0.5, 16, 8), new THREE.MeshStandardMaterial());
  globe.position.set(0, 1.5, 0);
  const before = boundsOf(globe);
  world.addPane({ surface: globe, kind: 'laminated' });
  assert.equal(globe.visible, false);
  assertSameBounds(boundsOf(world.group), before);
  world.shoot({ from: [0.05, 1.55, 5], direction: [0, 0, -1] });
  const [entry] = world.update(1 / 60).filter(({ type }) => type === 'broke');
  assertNear(entry.point.z, 0.49, 0.02);
});

test('a destructible takes the place of its source, and keeps its volume and materials as it breaks', () => {
  const wall = box([2, 2, 0.1], [0, 1, 0]);
  new THREE.Group().add(wall).scale.set(-1.5, 1, 2);
  const id = world.addDestructible(wall, {
    pieces: 300,
    material: 'brick',
    anchors: [footing],
    leastSize: 0,
    refracture: { depth: 1, pieces: 4 },
    innerMaterial: material('red'),
  });
  assert.equal(wall.visible, false);
  runFor(world, 0.2);
  assertSameBounds(boundsOf(world.group), boundsOf(wall));

  for (const x of [-0.8, 0.8]) {
    world.explode({ center: [x, 1.2, 0.2], radius: 0.7, speed: 4 });
    runFor(world, 0.5);
  }
  assert.ok(world.destructibles.integrity(id) < 90 && boundsOf(world.group).min.z < -0.5);
  assertNear(volumeOf(world.group), 1.2, 0.002);
  assertNear(areaOf(wall.material, world.group), 2 * (6 + 0.6 + 0.4), 0.02);
  assert.equal(world.group.children.length, 2);
  world.group.updateMatrixWorld();
  assert.ok(
    new THREE.Raycaster(new THREE.Vector3(0, 0.02, 0.15), new THREE.Vector3(0, 0, -1)).intersectObject(world.group)
      .length > 0,
  );
});

test('a wall on foundations stands, until a charge takes it off them', () => {
  const id = world.addDestructible(box([2, 2, 0.2], [0, 1, 0]), { material: 'brick', foundations: [footing] });
  world.shoot(shot);
  runFor(world, 0.5);
  assertNear(boundsOf(world.group).max.y, 2);
  world.explode({ center: [0, 0.2, 0.3], charge: 20 });
  runFor(world, 1);
  assert.ok(world.destructibles.integrity(id) < 20 && boundsOf(world.group).min.z < -1);
});

test('copies of an asset share its geometry, and rules choose materials', () => {
  const source = new THREE.Group().add(box([1, 1, 1]), box([1, 1, 1], [0, 1, 0]));
  const materialRules = [{ renderMaterial: source.children[1].material, material: 'wood' }];
  const asset = world.createAsset(source, { pieces: [1, 2, 1], material: 'steel', materialRules });
  const ids = [0, 3, 6].map((x) =>
    world.addDestructible(asset, { position: [x, 0.5, 0], rotation: new THREE.Euler(0, x, 0) }),
  );
  asset.dispose();
  assertNear(world.physics.mass(world.destructibles.wholeBody(ids[2])).mass, 7850 + 600);
  assertNear(volumeOf(world.group), 6);
  assert.deepEqual(
    world.group.children.map((batch) => batch.instanceCount),
    [3, 3],
  );
  assert.equal(world.group.children[0].getGeometryIdAt(2), 0);
});

test('a rule makes a node decoration, which has no mass', () => {
  const source = new THREE.Group().add(box([1, 1, 1]), box([0.2, 0.2, 0.2], [0, 0.6, 0]));
  const materialRules = [{ node: source.children[1], role: 'decoration' }];
  const id = world.addDestructible(world.createAsset(source, { preset: 'timber', pieces: 4, materialRules }));
  assertNear(world.physics.mass(world.destructibles.wholeBody(id)).mass, 600);
});

test('the world moves a dynamic body under any parent, and follows a kinematic one', () => {
  const [crate, lift] = [box([1, 1, 1], [0, 2, 0]), box([4, 0.2, 4], [3, 0.1, 0])];
  new THREE.Group().add(crate).translateX(3).rotateY(1).scale.setScalar(0.5);
  const body = world.addBody(crate, { material: 'wood' });
  world.addBody(lift, { motion: 'kinematic' });
  assertNear(world.physics.mass(body).mass, 600 / 8);
  runFor(world, 1);
  assertNear(boundsOf(crate).min.y, 0.2, 0.01);
  runFor(world, 1, () => (lift.position.y += 1 / 60));
  runFor(world, 1);
  assertNear(boundsOf(crate).min.y, 1.2, 0.02);
  assertNear(volumeOf(crate), 1 / 8);
});

test('a cable is a tube that carries its load, is reeled in and is cut', () => {
  const load = box([0.4, 0.4, 0.4], [0, 2, 0]);
  new THREE.Scene().add(load);
  const cable = world.addCable({
    start: [0, 5, 0],
    end: { object: world.addBody(load, { mass: 50 }) },
    width: 0.1,
    sides: 32,
  });
  runFor(world, 1);
  assertNear(world.cables.tension({ cable }), 50 * 9.81, 30);
  assertSameBounds(boundsOf(world.group), new THREE.Box3().setFromArray([-0.05, 2, -0.05, 0.05, 5, 0.05]), 0.02);
  world.cables.reel({ cable }, 2, 1);
  runFor(world, 2);
  assertNear(boundsOf(world.group).min.y, 3, 0.05);
  world.cables.cut({ cable }, 0.5);
  runFor(world, 2);
  assert.equal(world.group.children.length, 2);
  assertNear(load.position.y, 0.2, 0.02);
});

test("a character follows three.js's mixer, falls as a ragdoll, and goes back to it", () => {
  const { model, bones } = skinnedColumn();
  new THREE.Scene().add(model);
  model.scale.setScalar(0.8);
  const lean = new THREE.Quaternion().setFromEuler(new THREE.Euler(0.4, 0, 0));
  const clip = new THREE.AnimationClip('lean', 1, [
    new THREE.QuaternionKeyframeTrack('middle.quaternion', [0], lean.toArray()),
  ]);
  const mixer = new THREE.AnimationMixer(model);
  const id = world.addCharacter({ scene: model, animations: [clip] }, { mass: 40 });
  mixer.clipAction(clip).play();
  const frame = () => mixer.update(1 / 60);

  runFor(world, 1, () => (frame(), (model.position.x += 1 / 60)));
  runFor(world, 0.1, frame);
  assertNear(model.position.x, 1);
  const standing = boundsOf(model);
  assertNear(
    bones[2].getWorldPosition(new THREE.Vector3()).distanceTo(world.characters.bone(id, 'high').world.position),
    0,
    1e-3,
  );
  assertNear(bones[1].quaternion.angleTo(lean), 0, 1e-3);

  world.characters.simulate(id);
  world.characters.react(id, { bone: 2, impulse: [0, 0, 40] });
  runFor(world, 4, frame);
  assert.ok(boundsOf(model).max.y < 0.7 && boundsOf(model).min.y > -0.1);
  world.characters.animate(id, undefined, 0.3);
  runFor(world, 1, frame);
  assertSameBounds(boundsOf(model), standing, 0.01);
});

test('a tongue hoists a model, and drops it', () => {
  const { model } = skinnedColumn();
  new THREE.Scene().add(model);
  const victim = world.addCharacter(model);
  const tongue = world.addChain({ mouth: [0, 6, 0], length: 4.8 });
  world.chains.grab(tongue, victim, { joint: 'high' });
  world.chains.reel(tongue, 2, 2);
  runFor(world, 3);
  assertNear(model.getObjectByName('high').getWorldPosition(new THREE.Vector3()).y, 4, 0.05);
  assertNear(boundsOf(world.group).min.y, 4, 0.1);
  world.chains.release(tongue);
  runFor(world, 2);
  assertNear(model.position.y, 0, 0.05);
});

test('saves open in another world, and show the same', async () => {
  const [restored, caughtUp] = [await worldWithFloor(), await worldWithFloor()];
  for (const each of [world, restored, caughtUp]) {
    each.addDestructible(box([2, 2, 0.2], [0, 1, 0]), { anchors: [footing], key: 1 });
    each.addPane({ position: [0, 1.5, 2], key: 2 });
  }
  world.shoot({ ...shot, mass: 5, speed: 100 });
  runFor(world, 0.5);
  restored.restore(world.snapshot());
  caughtUp.replication.catchUp(world.replication.damageState().buffer);
  assert.ok(caughtUp.destructibles.integrity(caughtUp.core.find(1)) < 100);
  for (const each of [world, restored]) runFor(each, 0.5);
  assert.equal(restored.core.hash(), world.core.hash());
  assert.equal(trianglesOf(restored.group).length, trianglesOf(world.group).length);
  assertSameBounds(boundsOf(restored.group), boundsOf(world.group));
  assert.throws(() => restored.restore(new Uint8Array(40)), { code: 'bad_data' });
});

test('a mistake adds nothing, and a disposed world refuses all calls', () => {
  const mesh = box([1, 1, 1]);
  const before = world.core.hash();
  const mistakes = [
    [() => world.addPane({ kind: 'stained' }), /kind must be one of "web"/],
    [() => world.addPane({ size: [1, -1] }), /size/],
    [() => world.addDestructible(mesh, { material: 'cheese' }), /cheese/],
    [() => world.addDestructible(mesh, { anchor: [] }), /did you mean "anchors"/],
    [() => world.addDestructible(mesh, { anchors: footing }), /anchors must be an array/],
    [() => world.addBody(mesh, { motion: 'static' }), /"fixed", "kinematic", "dynamic"/],
    [() => world.addCable({ start: [0, 1, 0], length: 1, sides: 1 }), /sides/],
    [() => world.addCable({ length: 1 }), /start/],
    [() => world.addCharacter(mesh), /SkinnedMesh/],
    [() => world.panes.shatter(mesh), /id that the world gave, not a Mesh/],
    [() => world.update(), /seconds must be a number/],
  ];
  for (const [call, message] of mistakes) assert.throws(call, { name: 'SunderError', message });
  assert.ok(mesh.visible && world.core.hash() === before && world.group.children.length === 0);
  world.dispose();
  for (const call of [
    () => world.update(0.1),
    () => world.addPane(),
    () => world.addBody(mesh),
    () => world.debris.counts(),
  ])
    assert.throws(call, { code: 'stale_id' });
});
