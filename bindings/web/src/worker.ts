// What runs in the worker. The build bundles it into generated/worker.ts, as text.
import { Heap } from './bridge/heap.js';
import type { MeshDataLike } from './bridge/meshes.js';
import { createContext } from './context.js';
import { cut, type CutPlane, type Piece, type ShatterOptions } from './cut.js';
import { type ErrorCode, SunderError } from './errors.js';
import { CuttingCalls } from './generated/cutting.js';

export interface Request {
  module: WebAssembly.Module;
  mesh: MeshDataLike;
  plane: CutPlane | null;
  options: ShatterOptions;
}

export type Reply = { pieces: Piece[]; repairs: string[] } | { code: ErrorCode; message: string };

let sunder: CuttingCalls | undefined;

async function answer({ module, mesh, plane, options }: Request): Promise<Reply> {
  try {
    if (!sunder || sunder.heap.failure) sunder = createContext(await Heap.create(module), CuttingCalls);
    const repairs: string[] = [];
    return { pieces: cut(sunder, mesh, plane, { ...options, onRepair: (text) => repairs.push(text) }), repairs };
  } catch (error) {
    return { code: error instanceof SunderError ? error.code : 'system', message: (error as Error).message };
  }
}

const port = (typeof self === 'undefined'
  ? process.getBuiltinModule('worker_threads').parentPort
  : self) as unknown as MessagePort;
let queue = Promise.resolve(); // Replies go in the order of the requests.

port.onmessage = ({ data }: MessageEvent<Request>) => {
  queue = queue.then(async () => port.postMessage(await answer(data)));
};
