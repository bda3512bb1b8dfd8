// Builds the gallery's scene files through the package. It knows the keys that they use: docs/scenes.md has them all.
import type {
  AssetOptions,
  BodyOptions,
  CableOptions,
  ChainOptions,
  DestructibleOptions,
  Hold,
  ObjectId,
  PaneOptions,
} from 'sunder-wasm/three';
import * as THREE from 'three';
import { innerMaterial, type MaterialName, outerMaterial } from './materials.js';
import { loadSample } from './samples.js';
import { type EventKeys, isWeapon, run } from './script.js';
import { place, type Placed, type ShapeKeys, shapeMeshes, type Triple } from './shapes.js';
import { Actor, type Stage } from './stage.js';

export const gallery = ['glass', 'shattering', 'slicing', 'house', 'bridge', 'town', 'cables', 'ragdoll', 'tongue'];

interface CommonKeys extends Placed {
  name: string;
  type: keyof typeof builders;
  material?: MaterialName;
  color?: string;
  repeat?: { count: number | Triple; spacing: Triple };
}

export interface SceneKeys {
  description: string;
  camera: { eye: Triple; target: Triple };
  objects: CommonKeys[];
  events?: EventKeys[];
}

export interface Settings {
  /** Multiplies the number of pieces in each fracture. */
  pieces: number;
  /** Plays the scene's own shots, blasts and slices. */
  show: boolean;
}

/** Reads what copies share, and gives what adds one copy. */
type Builder<Own> = (
  stage: Stage,
  own: Own,
  common: CommonKeys,
  settings: Settings,
) => (at: Placed) => ObjectId | Promise<ObjectId>;

type BodyKeys = Omit<BodyOptions, 'motion'> & { shape: ShapeKeys | ShapeKeys[]; motion?: 'static'; damping?: number };

const body: Builder<BodyKeys> =
  (stage, { shape, motion, damping, ...rest }, { name, material, color }) =>
  (at) => {
    const look = outerMaterial(material, color);
    if (name === 'floor') return addGround(stage, look);
    const meshes = place(
      shapeMeshes(shape, () => look),
      at,
    );
    stage.root.add(meshes);
    const spin = rest.angularVelocity && Array.from(rest.angularVelocity as Triple, THREE.MathUtils.degToRad);
    return stage.world.addBody(meshes, {
      ...rest,
      material,
      motion: motion && 'fixed',
      linearDamping: damping,
      angularDamping: damping,
      angularVelocity: spin,
    });
  };

/** The floor goes on to the horizon, so that nothing can be thrown off it. */
export function addGround(stage: Stage, look: THREE.Material): ObjectId {
  const ground = place(
    shapeMeshes({ box: [600, 2, 600] }, () => look),
    { position: [0, -1, 0] },
  );
  ground.children[0].castShadow = false;
  stage.root.add(ground);
  return stage.world.addBody(ground, { motion: 'fixed' });
}

type DestructibleKeys = Pick<AssetOptions, 'pieces' | 'impact'> &
  DestructibleOptions & { shape: ShapeKeys | ShapeKeys[]; materialRules?: { node: string; material: MaterialName }[] };

const destructible: Builder<DestructibleKeys> = (
  stage,
  { shape, pieces, impact, materialRules = [], ...rest },
  { material, color },
  settings,
) => {
  const outer = stage.keep(outerMaterial(material, color));
  const rules = materialRules.map((rule) => ({
    material: rule.material,
    renderMaterial: stage.keep(outerMaterial(rule.material)),
    innerMaterial: stage.keep(innerMaterial(rule.material)),
  }));
  const meshes = shapeMeshes(
    shape,
    (i) => rules.find((_, k) => materialRules[k].node === `shape_${i}`)?.renderMaterial ?? outer,
  );
  const asset = stage.world.createAsset(meshes, {
    pieces: typeof pieces === 'number' && pieces > 1 ? Math.round(pieces * settings.pieces) : pieces,
    seed: 1,
    impact,
    material,
    materialRules: rules,
    innerMaterial: stage.keep(innerMaterial(material)),
  });
  const refracture = pieces === 1 ? { depth: 1, pieces: 24, ...rest.refracture } : rest.refracture; // Or a shot could not break it.
  return (at) =>
    stage.world.addDestructible(asset, {
      ...rest,
      refracture,
      position: at.position,
      rotation: place(meshes, at).quaternion,
    });
};

const glass: Builder<PaneOptions> = (stage, own) => (at) => stage.world.addPane({ ...own, position: at.position });

interface HoldKeys {
  object?: string;
  point?: Triple;
  free?: boolean;
}
type CableKeys = Omit<CableOptions, 'start' | 'end'> & {
  start: HoldKeys;
  end: HoldKeys;
  pins?: (HoldKeys & { index: number })[];
};

const cable: Builder<CableKeys> =
  (stage, { start, end, pins = [], ...rest }, { color }) =>
  () => {
    const hold = ({ object = '', point }: HoldKeys) =>
      ({ object: stage.ids.get(object), frame: { position: point } }) satisfies Hold;
    const ties = pins.map((pin) => ({ point: pin.index, to: hold(pin) }));
    const renderMaterial = stage.keep(new THREE.MeshStandardMaterial({ color, roughness: 0.8 }));
    const id = stage.world.addCable({
      ...rest,
      start: hold(start),
      end: hold(end),
      startFree: start.free,
      endFree: end.free,
      ties,
      renderMaterial,
    });
    stage.cables.push(id);
    return id;
  };

const character: Builder<{ sample: string; animation: string; velocity?: Triple }> =
  (stage, { sample, animation, velocity = [0, 0, 0] }) =>
  async (at) => {
    const model = Object.assign(place(await loadSample(sample), at), { name: sample });
    stage.root.add(model);
    const actor = new Actor(stage.world.addCharacter(model), model);
    actor.velocity.fromArray(velocity);
    actor.play(animation);
    stage.actors.set(actor.id, actor);
    return actor.id;
  };

const chain: Builder<Omit<ChainOptions, 'mouth'> & Record<'object' | 'first' | 'last' | 'mouth', string>> =
  (stage, { object, first, last, mouth, ...rest }) =>
  () =>
    stage.world.addChain({ ...rest, onRig: { character: stage.ids.get(object), first, last, mouth } });

const builders = { body, destructible, glass, cable, character, chain };

function copiesOf({ name, position = [0, 0, 0], rotation, repeat }: CommonKeys): [string, Placed][] {
  if (!repeat) return [[name, { position, rotation }]];
  const { count, spacing } = repeat;
  const [x, y, z] = typeof count === 'number' ? [count, 1, 1] : count;
  return Array.from({ length: x * y * z }, (_, i) => {
    const steps = typeof count === 'number' ? [i, i, i] : [i % x, Math.floor(i / x) % y, Math.floor(i / x / y)];
    return [
      `${name}_${i}`,
      { rotation, position: position.map((start, axis) => start + steps[axis] * spacing[axis]) as Triple },
    ];
  });
}

export async function fetchScene(name: string): Promise<SceneKeys> {
  const text = await (await fetch(`scenes/${name}.json`)).text();
  const camelKeys = text.replace(/"\w+"(?=:)/g, (key) =>
    key.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase()),
  );
  return JSON.parse(camelKeys) as SceneKeys;
}

export async function buildScene(
  stage: Stage,
  { description, camera, objects, events = [] }: SceneKeys,
  settings: Settings,
): Promise<void> {
  for (const keys of objects) {
    const own = Object.entries(keys).filter(
      ([key]) => !['name', 'type', 'material', 'color', 'repeat', 'position', 'rotation'].includes(key),
    );
    const add = builders[keys.type](stage, Object.fromEntries(own) as never, keys, settings);
    for (const [name, at] of copiesOf(keys)) stage.ids.set(name, await add(at));
  }
  const played = events.filter((event) => settings.show || !isWeapon(event));
  stage.script.push(...played.map((event) => ({ at: event.at, run: () => run(stage, event) })));
  Object.assign(stage, { description, hasShow: events.some(isWeapon) });
  stage.eye.fromArray(camera.eye);
  stage.target.fromArray(camera.target);
}
