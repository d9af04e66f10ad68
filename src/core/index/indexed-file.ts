import type { Layout } from '../syntax/wrappers/wrapping';
import type { ByteSource, RecordReader } from './record-reader';
import { PIECE, type RecordTable } from './record-table';

/** The first `size` bytes of a source, with their index. It never changes. */
export class IndexedFile {
  readonly #reader: RecordReader;

  constructor(
    readonly name: string,
    readonly source: ByteSource,
    readonly layout: Layout,
    readonly table: Readonly<RecordTable>,
    readonly lineCount: number,
    readonly size: number,
    reader: RecordReader,
  ) {
    this.#reader = reader;
  }

  /** The reader, having just read the record that a segment is or belongs to. */
  read(segment: number): RecordReader {
    const { table } = this;
    const head = table.statement[segment] === PIECE ? table.token[segment] : segment;
    this.#reader.read(
      [head, ...(table.pieces.get(head) ?? [])].flatMap((part) => [table.offset[part], this.endOffset(part)]),
    );
    return this.#reader;
  }

  /** A segment's own lines as they stand in the source, up to the record limit. */
  rawText(segment: number): string {
    return this.#reader.rawText(this.table.offset[segment], this.endOffset(segment));
  }

  /** The last line of one segment, from 0. */
  endLine(segment: number): number {
    return (segment + 1 < this.table.count ? this.table.line[segment + 1] : this.lineCount) - 1;
  }

  endOffset(segment: number): number {
    return segment + 1 < this.table.count ? this.table.offset[segment + 1] : this.size;
  }
}
