// Objects that live in the heap.
import { expected, invalid, SunderError } from '../errors.js';
import { Call, type Codec, type Parameter, type Result } from './call.js';
import type { Heap } from './heap.js';
import { u64 } from './scalars.js';

/** Something whose memory the garbage collector cannot free. */
export abstract class Handle {
  /** @internal The C function that frees it. */
  protected abstract readonly destroy: string;
  /** @internal For messages, which a minifier would spoil. */
  abstract readonly kind: string;
  #disposed = false;

  /** @internal */
  constructor(
    /** @internal */ readonly heap: Heap,
    /** @internal */ readonly bits: bigint,
  ) {}

  get disposed(): boolean {
    return this.#disposed;
  }

  /** Frees its memory. Any later use throws, but for another `dispose()`. */
  dispose(): void {
    if (!this.#disposed && !this.heap.failure) this.heap.run(this.destroy, this.bits);
    this.#disposed = true;
  }

  /** @internal */
  requireAlive(): void {
    if (this.#disposed) throw new SunderError('stale_id', `this ${this.kind} has been disposed`);
  }

  /** @internal */
  call<Out>(name: string, parameters: readonly Parameter[], result: Result<Out>): Out {
    this.requireAlive();
    const call = new Call(this.heap, name);
    try {
      call.args.push(this.bits);
      for (const parameter of parameters) call.add(parameter);
      return result(call);
    } finally {
      call.release();
    }
  }
}

/** A group of a world's calls, such as `world.panes`. */
export abstract class Part {
  /** @internal */
  constructor(/** @internal */ protected readonly owner: Handle) {}
}

export function handle<H extends Handle>(Type: new (heap: Heap, bits: bigint) => H, kind: string): Codec<H> {
  const bitsOf = (call: Call, value: unknown, name: string): bigint => {
    if (!(value instanceof Type)) throw expected(name, `a ${kind}`, value);
    value.requireAlive();
    if (value.heap !== call.heap) throw invalid(`${name} was made by another module: make it with that of the world`);
    return value.bits;
  };
  return {
    size: 8,
    write: (call, at, value, name) => u64.write(call, at, bitsOf(call, value, name), name),
    pass: (call, value, name) => call.args.push(bitsOf(call, value, name)),
    read: (heap, at) => new Type(heap, u64.read(heap, at)),
  };
}

/** Uses a handle once, and disposes of it. */
export function once<H extends { dispose(): void }, Out>(object: H, use: (object: H) => Out): Out {
  try {
    return use(object);
  } finally {
    object.dispose();
  }
}
