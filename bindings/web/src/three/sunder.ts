import type { RepairOptions } from '../cut.js';
import { load as loadCore, type Sunder as Core } from '../sunder.js';
import {
  Cut,
  type CutPlane,
  gatherInFrame,
  type PieceMesh,
  Prepared,
  type ShatterOptions,
  type SliceOptions,
} from './cutting.js';
import type { Source } from './spaces.js';
import type { World, WorldOptions } from './world.js';

/** Cuts meshes, and makes worlds. A cut leaves its source as it is: remove that, and add the pieces to the scene. */
export class Sunder {
  readonly #worlds = new Set<World>();

  /** @internal */
  constructor(
    /** The same in typed arrays. */
    readonly core: Core,
  ) {}

  /** The source need not be watertight. It is cut as it is drawn: with its children, scale, morphs and pose. */
  shatter(source: Source, options: ShatterOptions = {}): PieceMesh[] {
    const [object, gathered] = gatherInFrame(source);
    const cut = new Cut(object, gathered, options);
    return cut.toMeshes(this.core.shatter(gathered.data, cut.withSides));
  }

  /** The plane is in world space. The pieces behind its normal come first, and one that misses gives the whole back. */
  slice(source: Source, plane: CutPlane, options: SliceOptions = {}): PieceMesh[] {
    const [object, gathered] = gatherInFrame(source);
    const cut = new Cut(object, gathered, options);
    return cut.toMeshes(this.core.slice(gathered.data, cut.planeOf(plane), cut.withSides));
  }

  /** As `shatter()`, in a worker. The pieces lie where the source was at the call. */
  async shatterAsync(source: Source, options: ShatterOptions = {}): Promise<PieceMesh[]> {
    const [object, gathered] = gatherInFrame(source);
    const cut = new Cut(object, gathered, options);
    return cut.toMeshes(await this.core.shatterAsync(gathered.data, cut.withSides));
  }

  /** As `slice()`, in a worker. */
  async sliceAsync(source: Source, plane: CutPlane, options: SliceOptions = {}): Promise<PieceMesh[]> {
    const [object, gathered] = gatherInFrame(source);
    const cut = new Cut(object, gathered, options);
    return cut.toMeshes(await this.core.sliceAsync(gathered.data, cut.planeOf(plane), cut.withSides));
  }

  /** Does ahead of time all that does not depend on the hit. */
  prepare(source: Source, options: RepairOptions = {}): Prepared {
    return new Prepared(this.core, source, options);
  }

  /** The first call fetches the rest of the library, with its physics. */
  async createWorld(options: WorldOptions = {}): Promise<World> {
    const world = await (await import('./world.js')).createWorld(options, () => this.#worlds.delete(world));
    this.#worlds.add(world);
    if (this.core.disposed) world.dispose();
    this.core.requireAlive();
    return world;
  }

  /** Stops the worker, and disposes of its worlds and prepared sources. Pieces are yours, and stay. */
  dispose(): void {
    for (const world of this.#worlds) world.dispose();
    this.core.dispose();
  }
}

/** Loads what cuts meshes. The module is fetched and compiled once, however often this is called. */
export async function load(): Promise<Sunder> {
  return new Sunder(await loadCore());
}
