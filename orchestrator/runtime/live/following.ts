/**
 * A generator cannot be returned while it awaits, so one that waits for news would linger after its
 * reader has gone. This one's signal aborts as soon as the reader returns.
 */
export function following<T>(
  generate: (signal: AbortSignal) => AsyncGenerator<T, void, void>,
): AsyncGenerator<T, void, void> {
  const controller = new AbortController();
  const generator = generate(controller.signal);
  const finish = generator.return.bind(generator);
  generator.return = (value) => {
    controller.abort();
    return finish(value);
  };
  return generator;
}

/** Wakes a loop. A ring that comes while the loop is busy is kept for its next wait. */
export class Bell {
  #rung = Promise.withResolvers<void>();

  constructor(signal: AbortSignal) {
    signal.addEventListener('abort', this.ring, { once: true });
  }

  readonly ring = (): void => this.#rung.resolve();

  async wait(): Promise<void> {
    await this.#rung.promise;
    this.#rung = Promise.withResolvers();
  }
}

export class SlowReaderError extends Error {
  override readonly name = 'SlowReaderError';

  constructor() {
    super('This subscription was not read fast enough. Subscribe again.');
  }
}

/** Holds what has been pushed until it is read, and drops a reader that falls too far behind. */
export class BoundedQueue<T> {
  readonly #limit: number;
  readonly #signal: AbortSignal;
  readonly #bell: Bell;
  #items: T[] | 'overflowed' = [];

  constructor(limit: number, signal: AbortSignal) {
    this.#limit = limit;
    this.#signal = signal;
    this.#bell = new Bell(signal);
  }

  push(item: T): void {
    if (this.#items !== 'overflowed' && this.#items.push(item) > this.#limit) {
      this.#items = 'overflowed';
    }
    this.#bell.ring();
  }

  /** Every item, oldest first, until the signal aborts. */
  async *drain(): AsyncGenerator<T, void, void> {
    while (!this.#signal.aborted) {
      if (this.#items === 'overflowed') throw new SlowReaderError();
      const item = this.#items.shift();
      if (item === undefined) await this.#bell.wait();
      else yield item;
    }
  }
}
