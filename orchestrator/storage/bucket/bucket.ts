import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadBucketCommand,
  HeadObjectCommand,
  NoSuchKey,
  NotFound,
  PutObjectCommand,
  S3Client,
  S3ServiceException,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import { awsHandler } from '../../network/aws-handler.ts';
import { proxyErrorIn } from '../../network/proxy-error.ts';
import { BucketError } from '../bucket-error.ts';
import type { BucketSettings } from '../bucket-settings.ts';
import { StallError, StallWatch } from './stall-watch.ts';

/** For one that sends and gets next to nothing, with all its retries. */
const BRIEF_MS = 5000;
const PARTS_AT_ONCE = 2;
/** One name for all, so that probes which were cut short do not pile up. */
const WRITE_PROBE = 'probe';

export interface Content {
  bytes: number;
  sha256: string;
}

/** Objects in S3-compatible storage. Any fault of the service or the way to it is a `BucketError`. */
export class Bucket {
  readonly #client: S3Client;
  readonly #name: string;
  readonly #prefix: string;

  constructor({ name, prefix, endpoint, region, credentials }: BucketSettings) {
    this.#name = name;
    this.#prefix = prefix;
    const watch = new StallWatch({
      read: () => this.#client.send(new HeadBucketCommand({ Bucket: name })),
      write: async () => {
        await this.#client.send(new PutObjectCommand({ ...this.#at(WRITE_PROBE), Body: 'probe' }));
        await this.delete(WRITE_PROBE);
      },
    });
    this.#client = new S3Client({
      endpoint,
      region,
      // The SDK writes to the object that it is given.
      credentials: credentials && { ...credentials },
      forcePathStyle: endpoint !== undefined,
      followRegionRedirects: true,
      requestHandler: awsHandler(watch.fetch),
      // Not every service knows Amazon's checksums. A request's signature covers its body anyway.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
    });
  }

  /** Says what it sent. */
  async upload(object: string, path: string): Promise<Content> {
    const meter = contentMeter();
    const params = { ...this.#at(object), Body: Readable.from(meter.pass(createReadStream(path))) };
    await new Upload({ client: this.#client, params, queueSize: PARTS_AT_ONCE }).done().catch(fail);
    return meter.content();
  }

  /** Says what it got. Null if there is no such object. */
  async download(object: string, path: string, signal?: AbortSignal): Promise<Content | null> {
    const meter = contentMeter();
    try {
      const { Body } = await this.#client.send(new GetObjectCommand(this.#at(object)), {
        abortSignal: signal,
      });
      await pipeline(
        meter.pass(Body?.transformToWebStream() ?? new Blob().stream()),
        createWriteStream(path),
        { signal },
      );
      return meter.content();
    } catch (error) {
      signal?.throwIfAborted();
      return error instanceof NoSuchKey ? null : fail(error);
    }
  }

  /** Null if there is no such object. */
  sizeOf(object: string): Promise<number | null> {
    return this.#client.send(new HeadObjectCommand(this.#at(object))).then(
      ({ ContentLength = 0 }) => ContentLength,
      (error: unknown) => (error instanceof NotFound ? null : fail(error)),
    );
  }

  async delete(object: string): Promise<void> {
    await this.#client.send(new DeleteObjectCommand(this.#at(object)), briefly()).catch(fail);
  }

  isReachable(): Promise<boolean> {
    return this.#client.send(new HeadBucketCommand({ Bucket: this.#name }), briefly()).then(
      () => true,
      () => false,
    );
  }

  /** Writes, reads and deletes one small object. */
  async probe(): Promise<void> {
    const at = this.#at(`probe-${randomUUID()}`);
    // Some services make a bucket at the first write, which would hide a mistyped name.
    await this.#client.send(new HeadBucketCommand({ Bucket: this.#name }), briefly()).catch(fail);
    await this.#client.send(new PutObjectCommand({ ...at, Body: 'probe' }), briefly()).catch(fail);
    await this.#client
      .send(new GetObjectCommand(at), briefly())
      .then(({ Body }) => Body?.transformToString())
      .finally(() => this.#client.send(new DeleteObjectCommand(at), briefly()))
      .catch(fail);
  }

  #at(object: string): { Bucket: string; Key: string } {
    return { Bucket: this.#name, Key: this.#prefix + object };
  }
}

function briefly(): { abortSignal: AbortSignal } {
  return { abortSignal: AbortSignal.timeout(BRIEF_MS) };
}

interface ContentMeter {
  pass(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array>;
  content(): Content;
}

function contentMeter(): ContentMeter {
  const hash = createHash('sha256');
  let bytes = 0;
  return {
    async *pass(chunks) {
      for await (const chunk of chunks) {
        hash.update(chunk);
        bytes += chunk.length;
        yield chunk;
      }
    },
    content: () => ({ bytes, sha256: hash.digest('hex') }),
  };
}

const LOCAL_CALLS = new Set(['open', 'read', 'write', 'close']);

/** Passes on a fault of the local disk. `fetch` wraps those of a socket, which so have no `syscall`. */
function fail(error: unknown): never {
  if (!(error instanceof Error) || LOCAL_CALLS.has((error as NodeJS.ErrnoException).syscall ?? ''))
    throw error;
  throw new BucketError(reasonOf(error));
}

const STATUS_MEANINGS: Record<number, string> = {
  403: 'it refuses the credentials',
  404: 'there is no such bucket',
};

/** Codes only, never the service's own words. */
function reasonOf(error: Error): string {
  if (error instanceof S3ServiceException) {
    const { httpStatusCode: status = 0 } = error.$metadata;
    return STATUS_MEANINGS[status] ?? `HTTP ${status}, ${error.name}`;
  }
  if (error instanceof StallError || error.name === 'AbortError' || error.name === 'TimeoutError')
    return 'it does not answer';
  if (error.name === 'CredentialsProviderError') return 'no credentials were found';
  if (proxyErrorIn(error)) return 'the proxy does not pass requests on to it';
  return (error.cause as NodeJS.ErrnoException | undefined)?.code ?? error.name;
}
