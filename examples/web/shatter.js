import * as THREE from 'three';
import { load } from 'sunder-wasm/three';

const sunder = await load();
const mesh = new THREE.Mesh(new THREE.TorusGeometry(), new THREE.MeshNormalMaterial());
const pieces = sunder.shatter(mesh, { pieces: 50 });
new THREE.Scene().add(...pieces);
console.log(`${pieces.length} pieces; the first weighs ${pieces[0].userData.mass.toFixed(1)} kg`);
