// The whole library, with Jolt.
import { heapLoader } from './bridge/heap.js';
import { createContext } from './context.js';
import { SimulationCalls } from './generated/simulation.js';

/** Makes worlds, and all that goes into them. Disposing of it disposes of all that it has made. */
export class Simulation extends SimulationCalls {
  /** The bytes that the module has allocated now. */
  get heapInUse(): number {
    return this.heap.run('sunder_web_heap_in_use');
  }
}

const loadHeap = heapLoader(() => import('./generated/simulation-wasm.js'));

export async function createSimulation(): Promise<Simulation> {
  return createContext(await loadHeap(), Simulation);
}
