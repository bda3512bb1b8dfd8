// The cutting module: small, and all that `load()` fetches.
import { Background } from './background.js';
import { heapLoader } from './bridge/heap.js';
import type { MeshDataLike } from './bridge/meshes.js';
import { createContext } from './context.js';
import { cut, type CutPlane, type Piece, type ShatterOptions, type SliceOptions } from './cut.js';
import { SunderError } from './errors.js';
import { CuttingCalls, type Solid } from './generated/cutting.js';

/** Cuts meshes. Disposing of it disposes of all that it has made, and stops its worker. */
export class Sunder extends CuttingCalls {
  readonly #background = new Background();

  /** The bytes that the module has allocated now. */
  get heapInUse(): number {
    return this.heap.run('sunder_web_heap_in_use');
  }

  /** The mesh need not be watertight. To cut one often, `prepare()` it once. */
  shatter(source: MeshDataLike | Solid, options: ShatterOptions = {}): Piece[] {
    return cut(this, source, null, options);
  }

  /** The pieces behind the normal come first. A plane that misses gives the solid back. */
  slice(source: MeshDataLike | Solid, plane: CutPlane, options: SliceOptions = {}): Piece[] {
    return cut(this, source, plane, options);
  }

  /** As `shatter()`, in a worker. The mesh is copied before this returns. */
  shatterAsync(mesh: MeshDataLike, options: ShatterOptions = {}): Promise<Piece[]> {
    return this.#cutLater(mesh, null, options);
  }

  /** As `slice()`, in a worker. */
  sliceAsync(mesh: MeshDataLike, plane: CutPlane, options: SliceOptions = {}): Promise<Piece[]> {
    return this.#cutLater(mesh, plane, options);
  }

  override dispose(): void {
    this.#background.stop(new SunderError('stale_id', 'Sunder was disposed before the cut was done'));
    super.dispose();
  }

  async #cutLater(mesh: MeshDataLike, plane: CutPlane | null, options: ShatterOptions): Promise<Piece[]> {
    this.requireAlive();
    return this.#background.cut({ module: this.heap.module, mesh, plane, options });
  }
}

const loadHeap = heapLoader(() => import('./generated/cutting-wasm.js'));

/** Loads what cuts meshes. The module is fetched and compiled once, however often this is called. */
export async function load(): Promise<Sunder> {
  return createContext(await loadHeap(), Sunder);
}
