// One call of a C function: its arguments go in through codecs, and its result comes out as a copy.
import { SunderError } from '../errors.js';
import type { Argument, Heap } from './heap.js';

/** Copies values of one C type between JavaScript and the heap. */
export interface Codec<Out = unknown> {
  readonly size: number;
  /** `name` is the value's path, for messages. */
  write(call: Call, at: number, value: unknown, name: string): void;
  read(heap: Heap, at: number): Out;
  /** Fills zeroed memory with the type's defaults. */
  blank?(call: Call, at: number): void;
  /** Adds the value to the arguments. Without this it goes by pointer, as a struct does. */
  pass?(call: Call, value: unknown, name: string): void;
}

export type Parameter = readonly [name: string, codec: Codec, value: unknown];

/** Adds the last arguments, makes the call, and reads what it gave. */
export type Result<Out> = (call: Call) => Out;

export class Call {
  readonly args: Argument[] = [];
  private readonly blocks: number[] = [];

  constructor(
    readonly heap: Heap,
    private readonly name: string,
  ) {}

  /** Memory that lasts as long as the call. */
  allocate(size: number): number {
    const at = size < 2 ** 31 ? this.heap.run('malloc', size) : 0;
    if (at === 0) throw new SunderError('limit_exceeded', `there is no room for ${size} more bytes`);
    this.blocks.push(at);
    return at;
  }

  /** Gives the address of these values, side by side. Undefined ones are the defaults. */
  place(codec: Codec, values: ArrayLike<unknown>, nameOf: (index: number) => string): number {
    const first = this.allocate(codec.size * values.length);
    this.heap.bytes.fill(0, first, first + codec.size * values.length);
    for (let i = 0, at = first; i < values.length; ++i, at += codec.size) {
      codec.blank?.(this, at);
      codec.write(this, at, values[i], nameOf(i));
    }
    return first;
  }

  add([name, codec, value]: Parameter): void {
    if (codec.pass) codec.pass(this, value, name);
    else this.args.push(this.place(codec, [value], () => name));
  }

  /** False if the results did not all fit. */
  make(...last: Argument[]): boolean {
    return this.heap.check(this.name, ...this.args, ...last);
  }

  release(): void {
    if (!this.heap.failure) for (const block of this.blocks) this.heap.run('free', block);
  }
}

export const returnsNothing: Result<void> = (call) => {
  call.make();
};

export function returns<Out>(codec: Codec<Out>): Result<Out> {
  return (call) => {
    const at = call.allocate(codec.size);
    call.make(at);
    return codec.read(call.heap, at);
  };
}
