import type { Readable } from 'node:stream';
import type { ByteSource } from '../../core/index/record-reader';
import type { Range } from '../bundle/ranges';
import { spoolStream } from './decoding';
import type { Input } from './input';
import { Spool } from './spool';

/** A pipe, or anything else that can be read only once. It fills its spool in the background. */
export class StreamInput implements Input {
  note: string | undefined;
  /** Settles when the stream ends. */
  readonly ended: Promise<void>;
  isOpen = true;
  readonly #spool: Spool;
  readonly #stream: Readable;
  #failure: Error | undefined;

  constructor(
    readonly name: string,
    stream: Readable,
    keptIn?: string,
  ) {
    this.#stream = stream;
    this.#spool = new Spool(name, true, keptIn);
    this.ended = spoolStream(stream, this.#spool, name)
      .then(
        (note) => void (this.note = note),
        (error: Error) => void (this.#failure = error),
      )
      .finally(() => (this.isOpen = false));
  }

  get source(): ByteSource {
    return this.#spool.source;
  }

  /** All that has come so far. */
  get range(): Range {
    return { file: this.#spool.source.descriptor, start: 0, size: this.#spool.written };
  }

  refresh(): void {
    if (this.#failure) throw this.#failure;
  }

  dispose(): void {
    this.#stream.destroy();
    void this.ended.then(() => this.#spool.dispose());
  }
}
