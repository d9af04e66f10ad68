import type { Verdict } from '../core/findings/verdict';
import type { Totals } from '../core/present/totals';
import type { BundleQueries } from './bundle/bundle-queries';
import type { BaselineAddress } from './baseline-source';
import type { Queries } from './queries';

/** What is shown of a bundle: itself, or as one ordinary log, all its logs or those of one component. */
export type BundlePart = 'overview' | 'merged' | { readonly component: string };

/** A bundle's overview answers some of a log's questions and one of its own, and refuses the rest. */
export type Questions = Queries & Pick<BundleQueries, 'destination'>;

export interface WorkerSetup {
  readonly name: string;
  /** Files or folders. With none, the editor sends the bytes: a document's text, or a stream. */
  readonly paths: readonly string[];
  readonly follows: boolean;
  /** Set if the paths are read as a bundle. */
  readonly bundle?: BundlePart;
  readonly profiles: readonly unknown[];
  /** The file that keeps a stream's bytes. What it already holds is the stream's start. */
  readonly capture?: string;
  readonly baseline?: BaselineAddress;
}

export interface LogStatus {
  /** Stays while the log only grows. What was shown of another edition says nothing of this one. */
  readonly edition: string;
  readonly totals: Omit<Totals, 'blanks'>;
  /** Undefined until the whole log is read, since its end decides. */
  readonly verdict: Verdict | undefined;
  readonly fileCount: number;
  /** For a bundle's overview. */
  readonly componentCount?: number;
  /** False for the first results of a long read. */
  readonly isComplete: boolean;
  /** The log is followed, or has grown since it was opened. */
  readonly isLive: boolean;
  /** The names of the files that have been moved or deleted. */
  readonly missing: readonly string[];
}

/** What the editor can tell the worker of one log. */
export interface WorkerFunctions {
  /** Waits for an update that is under way. */
  ask(query: keyof Questions, args: unknown[]): unknown;
  /** Replaces the document's text from one of its pieces on. It takes effect with the next `refresh`. */
  setText(piece: number, text: string): void;
  /** Goes back to the file on disk, after an edit was saved or undone. */
  useDisk(): void;
  /** The next `refresh` reads the same bytes with these profiles. */
  setProfiles(profiles: readonly unknown[]): void;
  append(bytes: Uint8Array): void;
  /** Resolves once everything that is there now has been analysed. */
  refresh(): Promise<void>;
  save(path: string): Promise<void>;
}

/** What the worker tells the editor, unasked. */
export interface HostFunctions {
  changed(status: LogStatus): void;
  progress(fraction: number): void;
  failed(reason: string): void;
  warn(reason: string): void;
}
