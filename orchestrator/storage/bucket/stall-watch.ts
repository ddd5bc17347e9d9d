import { withoutTimeouts } from '../../network/without-timeouts.ts';

/** Seconds in which a request has not moved, and the bucket has answered no other that speaks for it. */
const UNANSWERED = { askAfter: 3, most: 15 };
/** Seconds that a bucket which answers others may take over one request. */
const MOST_STILL = 30;
/** Bytes a second. What has left this process may still wait in the buffers of a socket or a proxy. */
const SLOWEST_RATE = 4000;
const CHUNK_BYTES = 16_384;

export class StallError extends Error {
  override readonly name = 'StallError';
}

/** A bucket that is full or has lost its quorum may answer reads and hang on every write. */
type Access = 'read' | 'write';

interface Transfer {
  access: Access;
  sentBytes: number;
  stillSeconds: number;
  unansweredSeconds: number;
}

/**
 * Sends requests with no limit on their time, and ends those that stall. Buffers can hide all the
 * progress of an upload, so when one is still, a small request tells a slow link from a bucket that hangs.
 */
export class StallWatch {
  readonly #transfers = new Set<Transfer>();
  readonly #ask: Record<Access, () => Promise<unknown>>;
  readonly #asking = new Set<Access>();

  /** `ask` sends that small request, through `fetch` too. */
  constructor(ask: Record<Access, () => Promise<unknown>>) {
    this.#ask = ask;
  }

  readonly fetch = async (request: Request): Promise<Response> => {
    const bytes = new Uint8Array(await request.arrayBuffer());
    const stalled = new AbortController();
    const access = request.method === 'GET' || request.method === 'HEAD' ? 'read' : 'write';
    const transfer: Transfer = { access, sentBytes: 0, stillSeconds: 0, unansweredSeconds: 0 };
    // Ticks are counted, so that a process that was frozen does not blame the bucket.
    const ticks = setInterval(() => {
      if (this.#hasStalled(transfer)) stalled.abort(new StallError());
    }, 1000).unref();
    this.#transfers.add(transfer);
    const end = (): void => {
      clearInterval(ticks);
      this.#transfers.delete(transfer);
    };

    try {
      const response = await fetch(request, {
        signal: AbortSignal.any([request.signal, stalled.signal]),
        dispatcher: withoutTimeouts(),
        ...(request.body && bodyOf(request, bytes, transfer)),
      } as RequestInit);
      this.#heard(transfer);
      if (response.body) return new Response(this.#watched(response.body, transfer, end), response);
      end();
      return response;
    } catch (error) {
      end();
      throw error;
    }
  };

  #watched(body: ReadableStream<Uint8Array>, transfer: Transfer, end: () => void): ReadableStream {
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, out) => {
        this.#heard(transfer);
        out.enqueue(chunk);
      },
    });
    // Whoever reads it gets the error.
    body.pipeTo(writable).then(end, end);
    return readable;
  }

  #heard(transfer: Transfer): void {
    transfer.stillSeconds = 0;
    transfer.sentBytes = 0;
    for (const each of this.#transfers)
      if (transfer.access === 'write' || each.access === 'read') each.unansweredSeconds = 0;
  }

  #hasStalled(transfer: Transfer): boolean {
    transfer.stillSeconds += 1;
    transfer.unansweredSeconds += 1;
    const { access } = transfer;
    if (transfer.unansweredSeconds >= UNANSWERED.askAfter && !this.#asking.has(access)) {
      this.#asking.add(access);
      void Promise.allSettled([this.#ask[access]()]).then(() => this.#asking.delete(access));
    }
    return (
      transfer.unansweredSeconds >= UNANSWERED.most ||
      transfer.stillSeconds >= MOST_STILL + transfer.sentBytes / SLOWEST_RATE
    );
  }
}

/** Gives the bytes a chunk at a time, as the connection takes them. */
function bodyOf(
  request: Request,
  bytes: Uint8Array,
  transfer: Transfer,
): RequestInit & { duplex: 'half' } {
  let offset = 0;
  const body = new ReadableStream<Uint8Array>({
    pull(out) {
      const chunk = bytes.subarray(offset, offset + CHUNK_BYTES);
      if (chunk.length === 0) return out.close();
      offset += chunk.length;
      Object.assign(transfer, { sentBytes: offset, stillSeconds: 0, unansweredSeconds: 0 });
      return out.enqueue(chunk);
    },
  });
  const headers = new Headers(request.headers);
  headers.set('content-length', String(bytes.length));
  // A stream cannot be sent twice. The SDK follows a bucket to its region by itself.
  return { body, headers, duplex: 'half', redirect: 'manual' };
}
