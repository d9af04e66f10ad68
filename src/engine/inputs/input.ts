import type { ByteSource } from '../../core/index/record-reader';

/** One log's bytes, wherever they come from. */
export interface Input {
  readonly name: string;
  /** The file whose line numbers are this input's, if there is one. */
  readonly path?: string;
  /** A new object when the bytes read so far are no longer true. */
  readonly source: ByteSource;
  /** Something that the reader should know, such as that the file has gone. */
  readonly note?: string;
  /** The file is no longer at its path, and nothing more has come. */
  readonly isMissing?: boolean;
  /** Looks for new bytes. */
  refresh(): Promise<void> | void;
  dispose(): void;
}
