import { Call, returns } from './bridge/call.js';
import type { Heap } from './bridge/heap.js';
import { u64 } from './bridge/scalars.js';

/** Makes what owns all the objects of one `load()`. */
export function createContext<Context>(heap: Heap, Type: new (heap: Heap, bits: bigint) => Context): Context {
  const call = new Call(heap, 'sunder_web_create_context');
  try {
    return new Type(heap, returns(u64)(call));
  } finally {
    call.release();
  }
}
