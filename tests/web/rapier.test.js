// Sunder beside a Rapier world.
import assert from 'node:assert/strict';
import { afterEach, beforeEach, test } from 'node:test';
import RAPIER from '@dimforge/rapier3d-compat';
import { RapierLink } from 'sunder-wasm/rapier';
import { load } from 'sunder-wasm/three';
import { assertNear, boundsOf, box } from './support.js';

await RAPIER.init();
const { ColliderDesc, RigidBodyDesc } = RAPIER;
const sunder = await load();
let host, world, link;

beforeEach(async () => {
  host = new RAPIER.World({ x: 0, y: -5, z: 0 });
  host.createCollider(ColliderDesc.cuboid(50, 0.5, 50).setTranslation(0, -0.5, 0));
  world = await sunder.createWorld();
  link = new RapierLink(RAPIER, host, world, { describe: (thing) => (thing.userData === 'ghost' ? false : undefined) });
});

afterEach(() => {
  link.dispose();
  world.dispose();
  host.free();
});

function add(bodyDesc, colliderDesc) {
  const body = host.createRigidBody(bodyDesc);
  host.createCollider(colliderDesc, body);
  return body;
}

const runFor = (seconds) => Array.from({ length: 60 * seconds }, () => link.step()).flat();
const rayAt = (x, y) => host.castRay(new RAPIER.Ray({ x, y, z: 1 }, { x: 0, y: 0, z: -1 }), 2, true);

test("Rapier's ball goes through a pane, its rays find the hole, and the shards land on its floor", () => {
  const pane = world.addPane({ size: [2, 2], position: [0, 2, 0], kind: 'annealed' });
  runFor(0.1);
  assert.equal(link.objectOf(rayAt(0, 2).collider), pane);
  const ball = add(
    RigidBodyDesc.dynamic().setTranslation(0, 2.1, 2).setLinvel(0, 0, -10),
    ColliderDesc.ball(0.15).setMass(3),
  );
  assert.ok(runFor(0.4).some(({ type }) => type === 'broke'));
  assert.ok(ball.translation().z < -0.3 && ball.linvel().z > -9.9);
  runFor(3);
  world.draw();
  assert.equal(rayAt(0, 2), null);
  assertNear(boundsOf(world.group).min.y, 0, 0.01);
});

test("a body of Rapier's rests on one of Sunder's, and falls when that goes", () => {
  const table = world.addDestructible(box([2, 1, 2], [0, 0.5, 0]), { pieces: 5 });
  const [crate, ghost] = [0, 1].map((i) =>
    add(
      RigidBodyDesc.dynamic()
        .setTranslation(i - 0.5, 1.4, 0)
        .setUserData(i && 'ghost'),
      ColliderDesc.cuboid(0.25, 0.25, 0.25).setDensity(500),
    ),
  );
  runFor(4);
  assertNear(crate.translation().y, 1.25, 0.02);
  assertNear(ghost.translation().y, 0.25, 0.02);
  world.remove(table);
  runFor(2);
  assertNear(crate.translation().y, 0.25, 0.02);
});

test('a collision between the two keeps its momentum', () => {
  host.gravity = { x: 0, y: 0, z: 0 };
  const target = world.addBody(box([1, 1, 1], [0, 3, 0]), { mass: 30, linearDamping: 0 });
  const ball = add(
    RigidBodyDesc.dynamic().setTranslation(-1, 3, 0).setLinvel(2, 0, 0),
    ColliderDesc.ball(0.2).setMass(10),
  );
  runFor(1);
  const [{ velocity }] = world.physics.states([target]);
  assert.ok(velocity.x > 0.45);
  assertNear(30 * velocity.x + 10 * ball.linvel().x, 20, 0.2);
});

test("a cable holds Rapier's body, and a kinematic one pushes", () => {
  const lamp = add(RigidBodyDesc.dynamic().setTranslation(5, 2, 0), ColliderDesc.cylinder(0.2, 0.2).setMass(4));
  world.addCable({ start: [5, 4, 0], end: { object: link.proxyOf(lamp) } });
  const crate = world.addBody(box([1, 1, 1], [1, 0.5, 0]), { mass: 5 });
  const pusher = add(
    RigidBodyDesc.kinematicPositionBased().setTranslation(0, 0.6, 0),
    ColliderDesc.cuboid(0.25, 0.5, 1),
  );
  for (let step = 1; step <= 120; ++step) {
    pusher.setNextKinematicTranslation({ x: step / 60, y: 0.6, z: 0 });
    link.step();
  }
  assertNear(lamp.translation().y, 2, 0.03);
  assertNear(world.physics.states([crate])[0].pose.position.x, 2.75, 0.05);
});

test('a character controller is stopped by a pane, and breaks it if it presses', () => {
  world.addPane({ size: [2, 2.4], position: [0, 1.2, 0] });
  const runner = add(RigidBodyDesc.kinematicPositionBased().setTranslation(0, 1, 1), ColliderDesc.capsule(0.5, 0.3));
  const controller = host.createCharacterController(0.01);
  const run = (speed, presses) => {
    for (let step = 0; step < 90; ++step) {
      controller.computeColliderMovement(runner.collider(0), { x: 0, y: 0, z: -speed / 60 });
      runner.setNextKinematicTranslation({ x: 0, y: 1, z: runner.translation().z + controller.computedMovement().z });
      if (presses) link.press(runner, { x: 0, y: 0, z: -speed });
      link.step();
    }
    return runner.translation().z;
  };
  assertNear(run(0.6, false), 0.31, 0.02);
  assert.ok(run(5, true) < -1);
});

test('each kind of shape lies in Sunder where it does in Rapier, until it is removed', () => {
  const corners = new Float32Array([-1, 0, -1, 1, 0.5, -1, 0, 0.2, 1, 0, -1, 0]);
  const shapes = [
    ColliderDesc.ball(1),
    ColliderDesc.capsule(0.5, 0.6),
    ColliderDesc.roundCuboid(1, 0.2, 1, 0.1),
    ColliderDesc.cylinder(0.4, 1),
    ColliderDesc.cone(0.5, 1),
    ColliderDesc.convexHull(corners),
    ColliderDesc.trimesh(corners, new Uint32Array([0, 2, 1])),
    ColliderDesc.heightfield(1, 2, new Float32Array([0, 1, 0.3, 0.1, 0.9, 0.2]), { x: 3, y: 1, z: 2 }),
  ];
  const ray = { from: { x: 0.3, y: 10, z: -0.2 }, direction: { x: 0, y: -1, z: 0 } };
  for (const shape of shapes) {
    const body = add(
      RigidBodyDesc.fixed().setTranslation(0, 2, 0),
      shape.setTranslation(0.1, 1, 0).setRotation({ x: 0.06, y: 0.08, z: 0, w: Math.sqrt(0.99) }),
    );
    link.step();
    const expected = host.castRay(new RAPIER.Ray(ray.from, ray.direction), 9, true).timeOfImpact;
    assertNear(world.physics.castRay(ray).distance, expected, 0.01);
    host.removeRigidBody(body);
  }
  link.step();
  assertNear(world.physics.castRay(ray).distance, 10);
});

test('rates that differ are an error, and dispose() leaves the host as it was', () => {
  world.addPane();
  link.step();
  host.timestep = 1 / 120;
  assert.throws(() => link.step(), { message: /rate: 120/ });
  link.dispose();
  assert.equal(host.colliders.len(), 1);
  assert.throws(() => link.step(), { code: 'stale_id' });
});
