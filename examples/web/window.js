import * as THREE from 'three';
import { load } from 'sunder-wasm/three';

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight);
camera.position.set(0, 1.2, 4);
const floor = new THREE.Mesh(new THREE.BoxGeometry(20, 0.2, 20), new THREE.MeshStandardMaterial({ color: 'gray' }));

const world = await (await load()).createWorld();
world.addBody(floor, { motion: 'fixed' });
world.addPane({ size: [2, 1.5], position: [0, 1.2, 0], kind: 'annealed' });
const scene = new THREE.Scene().add(floor, world.group, new THREE.HemisphereLight('white', 'gray', 3));

renderer.domElement.onpointerdown = ({ offsetX, offsetY }) => {
  const caster = new THREE.Raycaster();
  caster.setFromCamera({ x: (2 * offsetX) / innerWidth - 1, y: 1 - (2 * offsetY) / innerHeight }, camera);
  world.shoot({ from: caster.ray.origin, direction: caster.ray.direction });
};

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  for (const event of world.update(timer.update().getDelta())) {
    if (event.type === 'broke') console.log(`${event.count} shards of ${event.material}`);
  }
  renderer.render(scene, camera);
});
