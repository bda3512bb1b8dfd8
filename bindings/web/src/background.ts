// Cutting in a worker, in a browser or in Node.
import type { Piece } from './cut.js';
import { invalid, SunderError } from './errors.js';
import source from './generated/worker.js';
import type { Reply, Request } from './worker.js';

/** What the two kinds of worker have in common. Only Node's keeps a program from ending. */
interface Thread {
  postMessage(request: Request): void;
  terminate(): unknown;
  ref?(): void;
  unref?(): void;
}

let address: string | undefined;

/** It starts from text, so that no bundler has to find a worker's file. */
function startThread(onReply: (reply: Reply) => void, onError: (message: string) => void): Thread {
  if (typeof Worker === 'undefined') {
    const thread = new (process.getBuiltinModule('worker_threads').Worker)(source, { eval: true });
    return thread.on('message', onReply).on('error', (error) => onError(error.message));
  }
  const thread = new Worker((address ??= URL.createObjectURL(new Blob([source], { type: 'text/javascript' }))));
  thread.onmessage = (event: MessageEvent<Reply>) => onReply(event.data);
  thread.onerror = (event) => onError(event.message || 'a content security policy must allow "worker-src blob:"');
  return thread;
}

export class Background {
  private thread?: Thread;
  private readonly waiting: ((reply: Reply) => void)[] = [];

  async cut({ options: { onRepair, ...options }, ...request }: Request): Promise<Piece[]> {
    this.thread ??= startThread(
      (reply) => this.settle(reply),
      (message) => this.stop(new SunderError('system', `the worker failed: ${message}`)),
    );
    try {
      this.thread.postMessage({ ...request, options });
    } catch (error) {
      this.holdWhileBusy();
      throw invalid(`only plain data can go to a worker: ${(error as Error).message}`);
    }
    const reply = await new Promise<Reply>((resolve) => {
      this.waiting.push(resolve);
      this.holdWhileBusy();
    });
    if ('code' in reply) throw new SunderError(reply.code, reply.message);
    for (const repairs of reply.repairs) onRepair?.(repairs);
    return reply.pieces;
  }

  /** Cuts that are under way fail with this error. */
  stop({ code, message }: SunderError): void {
    void this.thread?.terminate();
    this.thread = undefined;
    for (const resolve of this.waiting.splice(0)) resolve({ code, message });
  }

  private settle(reply: Reply): void {
    this.waiting.shift()?.(reply);
    this.holdWhileBusy();
  }

  private holdWhileBusy(): void {
    if (this.waiting.length > 0) this.thread?.ref?.();
    else this.thread?.unref?.();
  }
}
