// A world that takes three.js's objects, and draws itself.
import type { Group, Material, Object3D } from 'three';
import { expected } from '../errors.js';
import * as c from '../generated/simulation.js';
import { shareOut, without } from '../options.js';
import { createSimulation, type Simulation } from '../simulation.js';
import {
  Asset,
  assetKeys,
  type AssetOptions,
  destructibleKeys,
  type DestructibleOptions,
  shatterAsset,
  toDestructibleDef,
} from './assets.js';
import { addBody, type BodyOptions, type Follower } from './bodies.js';
import { addCharacter, type CharacterOptions } from './characters.js';
import { type CableOptions, type ChainOptions, type PaneOptions, readCable, readChain, readPane } from './defs.js';
import { Drawing } from './drawing.js';
import { checkMaterial, type Look, paneLook } from './looks.js';
import { objectOf, type Source } from './spaces.js';

export type WorldOptions = Omit<c.WorldDef, 'physics' | 'server'> & c.PhysicsDef;

/** Metres, kilograms, seconds and radians, in world space. */
export class World {
  /** All that the world draws. Add it to the scene, and leave it unmoved. */
  readonly group: Group;
  readonly physics: c.Physics;
  readonly destructibles: c.Destructibles;
  readonly panes: c.Panes;
  readonly cables: c.Cables;
  readonly characters: c.Characters;
  readonly chains: c.Chains;
  readonly links: c.Links;
  readonly debris: c.Debris;
  readonly replication: c.Replication;

  readonly #followers = new Map<c.ObjectId, Follower>();
  readonly #drawing = new Drawing(this.#followers);
  readonly #feed: c.FeedId;
  readonly #onDispose: () => void;

  /** @internal */
  constructor(
    /** Makes what `core` takes. It goes with this world. */
    readonly simulation: Simulation,
    /** The same world in typed arrays, with every call of the library. */
    readonly core: c.World,
    onDispose: () => void,
  ) {
    ({ physics: this.physics, destructibles: this.destructibles, panes: this.panes, cables: this.cables } = core);
    ({
      characters: this.characters,
      chains: this.chains,
      links: this.links,
      debris: this.debris,
      replication: this.replication,
    } = core);
    this.group = this.#drawing.group;
    this.#feed = core.feeds.open({ colliders: 0 });
    this.#onDispose = onDispose;
  }

  /** Call it once a frame, with the frame's length. It takes the steps that are due, draws, and gives their events. */
  update(seconds: number): c.WorldEvent[] {
    if (!Number.isFinite(seconds)) throw expected('seconds', "a number: the frame's length", seconds);
    const events = this.#run(Math.max(seconds, 0), (length) => this.core.advance(length));
    this.#refresh();
    return events;
  }

  /** One fixed step, for a loop of your own. Call `draw()` once a frame as well. */
  step(): c.WorldEvent[] {
    return this.#run(0, () => this.core.step());
  }

  /** Shows the world at a share of the way from its last step but one to its last. */
  draw(blend = 1): void {
    this.core.setBlend(blend);
    this.#refresh();
  }

  /** The object stays yours: the world moves it if it is dynamic, and follows it if it is kinematic. */
  addBody(source: Source, options: BodyOptions = {}): c.BodyId {
    const object = objectOf(source);
    return this.#follow(object, ...addBody(this.simulation, this.core, object, options));
  }

  /** Hides the source, and draws it and its pieces in `group`. Given an asset, it adds a copy. */
  addDestructible(asset: Asset, options?: DestructibleOptions): c.DestructibleId;
  addDestructible(source: Source, options?: AssetOptions & DestructibleOptions): c.DestructibleId;
  addDestructible(source: Source | Asset, options: AssetOptions & DestructibleOptions = {}): c.DestructibleId {
    const isCopy = source instanceof Asset;
    const shares = shareOut(options, { asset: isCopy ? [] : assetKeys, own: destructibleKeys });
    const asset = isCopy ? source : this.createAsset(source, shares.asset);
    try {
      const id = this.core.addDestructible(toDestructibleDef(asset, shares.own));
      if (!isCopy) objectOf(source).visible = false;
      for (const pane of this.panes.fittedIn(id)) this.#drawing.looks.set(pane, paneLook(asset.look.materials));
      return this.#show(id, asset.look);
    } finally {
      if (!isCopy) asset.dispose();
    }
  }

  /** Fractures a source once, for any number of copies. */
  createAsset(source: Source, options: AssetOptions = {}): Asset {
    return shatterAsset(this.simulation, source, options);
  }

  /** From `sunder cook` or `asset.core.cook()`. The materials are the model's, and then that of cut faces. */
  loadAsset(cooked: ArrayBuffer | Uint8Array, materials: readonly Material[]): Asset {
    const look = {
      materials: materials.map((material, i) => checkMaterial(material, `materials[${i}]`)),
      castShadow: true,
      receiveShadow: true,
    };
    return new Asset(this.simulation.loadCooked(cooked), look);
  }

  addPane(options: PaneOptions = {}): c.PaneId {
    const [def, look] = readPane(options);
    const id = this.core.addPane(def);
    if (options.surface) objectOf(options.surface).visible = false;
    return this.#show(id, look);
  }

  addCable(options: CableOptions): c.CableId {
    const [def, look, tube] = readCable(options);
    this.simulation.createCableTube(tube, 2).dispose(); // So that a bad tube is refused before there is a cable.
    const id = this.core.addCable(def);
    this.core.feeds.setLook(id, { tube });
    return this.#show(id, look);
  }

  /** A tongue or a tentacle. */
  addChain(options: ChainOptions = {}): c.ChainId {
    const [def, look] = readChain(options);
    return this.#show(this.core.addChain(def), look);
  }

  /** The model stays yours. Move and animate it as before, ahead of `update()`, which blends physics into its bones. */
  addCharacter(source: Source, options: CharacterOptions = {}): c.CharacterId {
    return this.#follow(objectOf(source), ...addCharacter(this.simulation, this.core, source, options));
  }

  /** With all its pieces. An object of your own stays where it is, unless the world had added it to `group`. */
  remove(id: c.ObjectId): void {
    const fitted = this.destructibles.list().includes(id) ? this.panes.fittedIn(id) : [];
    this.core.remove(id);
    this.#followers.get(id)?.detach?.();
    this.#followers.delete(id);
    for (const gone of [id, ...fitted]) this.#drawing.looks.delete(gone);
    this.#refresh();
  }

  /** A projectile that arrives at once. A `Raycaster`'s ray gives `from` and `direction`. */
  shoot(shot: c.ShotDef): c.ShotHit[] {
    return this.core.shoot(shot);
  }

  explode(blast: c.BlastDef): void {
    this.core.explode(blast);
  }

  /** The whole state, as bytes. */
  snapshot(): Uint8Array {
    return this.core.snapshot();
  }

  /** Into this world, or into one to which the same things have been added in the same order. */
  restore(bytes: ArrayBuffer | Uint8Array): void {
    this.core.restore(bytes);
    this.#refresh();
  }

  /** Frees the world, its assets and what it has on the GPU, and takes `group` out of the scene. */
  dispose(): void {
    this.#drawing.dispose();
    this.#followers.clear();
    this.core.dispose();
    this.simulation.dispose();
    this.#onDispose();
  }

  #run(seconds: number, takeSteps: (seconds: number) => void): c.WorldEvent[] {
    const followers = this.#liveFollowers();
    for (const follower of followers) follower.beforeSteps?.(seconds);
    takeSteps(seconds);
    for (const follower of followers) follower.afterSteps?.();
    return this.core.events();
  }

  #refresh(): void {
    this.#drawing.follow(this.core.feeds.read(this.#feed));
    for (const follower of this.#liveFollowers()) follower.afterDrawing?.();
  }

  /** Those that need a call in each frame. A restore may have taken some away. */
  #liveFollowers(): Follower[] {
    return [...this.#followers]
      .filter(([id, follower]) => follower.beforeSteps && this.core.contains(id))
      .map(([, follower]) => follower);
  }

  #show<Id extends c.ObjectId>(id: Id, look: Look): Id {
    this.#drawing.looks.set(id, look);
    this.#refresh();
    return id;
  }

  #follow<Id extends c.ObjectId>(object: Object3D, id: Id, follower: Follower): Id {
    if (!object.parent) {
      this.group.add(object);
      follower.detach = () => this.group.remove(object);
    }
    this.#followers.set(id, follower);
    this.#refresh();
    return id;
  }
}

export async function createWorld(options: WorldOptions, onDispose: () => void): Promise<World> {
  const { world, physics } = shareOut(options, {
    world: without(c.WorldDef.keys, 'physics', 'server'),
    physics: c.PhysicsDef.keys,
  });
  const simulation = await createSimulation();
  try {
    return new World(simulation, simulation.createWorld({ ...world, physics }), onDispose);
  } catch (error) {
    simulation.dispose();
    throw error;
  }
}
