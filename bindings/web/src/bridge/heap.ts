// One instance of a WebAssembly module, and its memory.
import { errorCodes, SunderError } from '../errors.js';

export type Argument = number | bigint;
type Exports = Record<string, (...values: Argument[]) => number>;

const incomplete = 100;
const decoder = new TextDecoder();

export class Heap {
  /** Both are replaced when the memory grows, so neither may be kept across a call. */
  view!: DataView;
  bytes!: Uint8Array;
  /** Why this instance can no longer be used. */
  failure?: SunderError;
  /** Hears what the call in progress has repaired. It must not call Sunder. */
  onRepair?: (message: string) => void;

  private exports!: Exports;
  private memory!: WebAssembly.Memory;

  private constructor(readonly module: WebAssembly.Module) {}

  static async create(module: WebAssembly.Module): Promise<Heap> {
    const heap = new Heap(module);
    const { exports } = await WebAssembly.instantiate(module, heap.imports());
    heap.exports = exports as Exports;
    heap.memory = exports.memory as WebAssembly.Memory;
    heap.renewViews();
    heap.run('_initialize');
    return heap;
  }

  run(name: string, ...values: Argument[]): number {
    if (this.failure) throw this.failure;
    try {
      return this.exports[name](...values);
    } catch (cause) {
      // The call was cut short, so nothing in the memory can be trusted.
      const message = 'Sunder has stopped, most likely because its 2 GB of memory ran out: load it again';
      throw (this.failure = new SunderError('system', message, { cause }));
    }
  }

  /** Runs a function that gives a status. False if its results did not all fit. */
  check(name: string, ...values: Argument[]): boolean {
    const status = this.run(name, ...values);
    if (status === 0 || status === incomplete) return status === 0;
    throw new SunderError(errorCodes[status - 1], this.text(this.run('sunder_last_error')).replace(/^\w+: /, ''));
  }

  text(at: number): string {
    return decoder.decode(this.bytes.subarray(at, this.bytes.indexOf(0, at)));
  }

  u32(at: number): number {
    return this.view.getUint32(at, true);
  }

  setU32(at: number, value: number): void {
    this.view.setUint32(at, value, true);
  }

  private renewViews(): void {
    this.view = new DataView(this.memory.buffer);
    this.bytes = new Uint8Array(this.memory.buffer);
  }

  private imports(): WebAssembly.Imports {
    // The C runtime asks for its environment, and a world times its steps. The rest is linked, but never called.
    const system: Partial<Record<string | symbol, unknown>> = {
      environ_sizes_get: (count: number, size: number) => [count, size].forEach((at) => this.setU32(at, 0)),
      environ_get: () => 0,
      clock_time_get: (_clock: number, _precision: bigint, at: number) =>
        this.view.setBigUint64(at, BigInt(Math.round(1e6 * performance.now())), true),
    };
    const unsupported = (): number => 52; // ENOSYS.
    return {
      env: {
        emscripten_notify_memory_growth: () => this.renewViews(),
        report_repair: (message: number) => this.onRepair?.(this.text(message)),
      },
      wasi_snapshot_preview1: new Proxy({}, { get: (_, name) => system[name] ?? unsupported }),
    };
  }
}

/**
 * Gives a function that loads a module once, or again after it has stopped. The module is gzipped text inside a
 * script, as that is the one form that every bundler, and Node, serves with no set-up.
 */
export function heapLoader(script: () => Promise<{ default: string }>): () => Promise<Heap> {
  const start = async (): Promise<Heap> => {
    const text = atob((await script()).default);
    const packed = new Uint8Array(text.length);
    for (let i = 0; i < text.length; ++i) packed[i] = text.charCodeAt(i);
    const unpacked = new Response(packed).body?.pipeThrough(new DecompressionStream('gzip'));
    return Heap.create(await WebAssembly.compile(await new Response(unpacked).arrayBuffer()));
  };
  let latest: Promise<Heap> | undefined;
  return () => (latest = latest?.then((heap) => (heap.failure ? start() : heap), start) ?? start());
}
