import RAPIER from '@dimforge/rapier3d-compat';
import { RapierLink } from 'sunder-wasm/rapier';
import { load } from 'sunder-wasm/three';

await RAPIER.init();
const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
physics.createCollider(RAPIER.ColliderDesc.cuboid(20, 0.5, 20).setTranslation(0, -0.5, 0));
const ball = physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(0, 1.5, 2).setLinvel(0, 0, -10));
physics.createCollider(RAPIER.ColliderDesc.ball(0.15).setMass(3), ball);

const world = await (await load()).createWorld();
world.addPane({ size: [2, 2], position: [0, 1.2, 0] });
const link = new RapierLink(RAPIER, physics, world);

for (let frame = 0; frame < 30; ++frame) {
  for (const event of link.step()) if (event.type === 'broke') console.log('The ball broke the pane');
  world.draw();
}
