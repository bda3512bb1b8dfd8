// A visitor's own model, stood on the ground to be broken.
import { type AssetOptions, SunderError } from 'sunder-wasm/three';
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { innerMaterial, outerMaterial } from './materials.js';
import { addGround, type Settings } from './scenes.js';
import type { Stage } from './stage.js';

const draco = new DRACOLoader().setDecoderPath('draco/');
const size = 1.6;

/** The file stays in the page, and may name no other. */
async function parse(bytes: ArrayBuffer): Promise<THREE.Object3D> {
  const head = new TextDecoder().decode(bytes.slice(0, 16));
  if (!/^(glTF|\s*\{)/.test(head)) throw new Error('it is not a glTF file');
  const isCutOff =
    bytes.byteLength < 12 || (head.startsWith('glTF') && new DataView(bytes).getUint32(8, true) > bytes.byteLength);
  if (isCutOff) throw new Error('its end is missing');
  const named: string[] = [];
  const manager = new THREE.LoadingManager().setURLModifier((address) => {
    if (/^(blob|data):/.test(address)) return address;
    named.push(address);
    throw new Error(`it needs the file "${address}"`);
  });
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  const model = await loader.parseAsync(bytes, '').catch((error: unknown) => error as Error);
  if (named.length > 0)
    throw new Error(`it needs the file "${named[0]}": export it as one GLB, with its textures inside`);
  if (!('scene' in model)) throw new Error(`three.js cannot read it (${model.message})`);
  return model.scene;
}

export async function buildModel(stage: Stage, file: File, settings: Settings): Promise<void> {
  const model = await parse(await file.arrayBuffer());
  model.traverse((object) => Object.assign(object, { castShadow: true, receiveShadow: true }));
  model.updateMatrixWorld(true);
  const bounds = new THREE.Box3().setFromObject(model, true);
  const sides = bounds.getSize(new THREE.Vector3());
  const stand = new THREE.Group().add(model);
  stage.root.add(stand);
  if (!bounds.isEmpty()) {
    stand.scale.setScalar(size / Math.max(sides.x, sides.y, sides.z));
    bounds.getCenter(stand.position).setY(bounds.min.y).multiplyScalar(-stand.scale.x);
  }

  addGround(stage, outerMaterial('stone', '#6f747d'));
  const options: AssetOptions = {
    pieces: Math.round(120 * settings.pieces),
    material: 'ceramic',
    innerMaterial: stage.keep(innerMaterial('ceramic')),
  };
  try {
    stage.world.addDestructible(stand, options);
  } catch (error) {
    if (!(error instanceof SunderError && error.message.includes('thickness'))) throw error;
    stage.world.addDestructible(stand, { ...options, thickness: 0.02 }); // It is all sheets.
  }
  stage.description = `${file.name}. Drop any GLB on the page: it stays on your device.`;
  stage.target.set(0, (sides.y * stand.scale.y) / 2, 0);
  stage.eye.set(1.3, 0.9, 3.8).add(stage.target);
}
