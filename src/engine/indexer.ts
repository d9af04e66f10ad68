import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Slab } from '../core/bytes/slab';
import type { ProfileKeys } from '../core/syntax/formats/keys';
import { type Chunk, CHUNK_BYTES } from '../core/index/chunks';
import type { LogFile } from '../core/index/log-file';
import { type ScannedLines, Scanner } from '../core/index/scanner';
import { CHUNKS_A_HELPER, ScanPool } from './scan-pool';

/** Below this, starting a thread takes longer than it saves. */
const MIN_BYTES_FOR_HELPERS = 16 << 20;
/** Joining records is serial, and keeps up with about this many scanners. */
const MAX_THREADS = 6;

interface Job {
  readonly chunk: Chunk;
  lines: ScannedLines | undefined;
}

/** Brings files' indexes up to date. Any thread scans; this one adds the results in order, so their number changes nothing. */
export class Indexer {
  readonly #keys: ProfileKeys;
  readonly #scanner: Scanner;
  readonly #threads: number | undefined;
  #freeSlabs: Slab[] = [];

  constructor(keys: ProfileKeys, threads: number | undefined) {
    this.#keys = keys;
    this.#scanner = new Scanner(keys);
    this.#threads = threads;
  }

  /** `onChunk` is called after each chunk, with the file that is being read. */
  async index(files: readonly LogFile[], onChunk: (file: LogFile) => void): Promise<void> {
    const newBytes = files.reduce((sum, file) => sum + file.source.size - file.size, 0);
    const threads =
      this.#threads ?? (newBytes < MIN_BYTES_FOR_HELPERS ? 1 : Math.min(availableParallelism(), MAX_THREADS));
    const pool = new ScanPool(threads - 1, this.#keys);
    try {
      for (const file of files) {
        await this.#indexFile(file, pool, onChunk);
        if (file.rescope()) await this.#indexFile(file, pool, onChunk);
      }
    } finally {
      pool.dispose();
      this.#freeSlabs = this.#freeSlabs.slice(0, 1);
    }
  }

  async #indexFile(file: LogFile, pool: ScanPool, onChunk: (file: LogFile) => void): Promise<void> {
    const chunks = file.newChunks(() => this.#freeSlabs.pop() ?? new Slab(new SharedArrayBuffer(CHUNK_BYTES)));
    const queue: Job[] = [];
    const take = (): Job | undefined => {
      const { value: chunk } = chunks.next() as IteratorResult<Chunk, undefined>;
      return chunk && queue[queue.push({ chunk, lines: undefined }) - 1];
    };
    const longestQueue = (pool.size + 1) * CHUNKS_A_HELPER;
    for (;;) {
      for (let job: Job | undefined; queue.length < longestQueue && pool.hasRoom && (job = take());) {
        const sent = job;
        pool.scan(sent.chunk, file.layout, (lines) => (sent.lines = lines));
      }
      const head: Job | undefined = queue[0];
      if (head?.lines) {
        file.add(head.chunk, head.lines);
        this.#freeSlabs.push(head.chunk.slab);
        queue.shift();
        onChunk(file);
      } else {
        const own = queue.length < longestQueue ? take() : undefined;
        if (own) own.lines = this.#scanner.scan(own.chunk.slab, own.chunk.length, file.layout);
        else if (head) await pool.nextAnswer();
        else return file.settle();
      }
      await setImmediate();
    }
  }
}
