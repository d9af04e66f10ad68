import * as vscode from 'vscode';
import type { Detail } from '../core/present/condensed';
import type { Condition } from '../core/query/filter';
import type { LogStatus, Questions } from '../engine/protocol';
import type { ViewOptions } from '../engine/queries';
import { LogClosed, WorkerClient } from '../engine/worker-client';
import { type Address, openDocument } from './addresses';
import { DocumentSync } from './document-sync';
import { coalesced, quietly, showError } from './messages';
import { setting } from './settings';

/** Typing pauses this long before the log is read again. */
const EDIT_DELAY = 150;

export type LogEvent = 'analysed' | 'progress' | 'options' | 'collapsed' | 'connection';

/** One log that is open in the editor: its worker, its state, and how the reader wants it shown. */
export class OpenLog {
  readonly key: string;
  /** The one file or document that this log is, whose lines are the log's. */
  readonly sourceUri: vscode.Uri | undefined;
  status: LogStatus | undefined;
  /** How far the current read is, while one takes long enough to show. */
  progress: number | undefined;
  /** Why there is no worker. */
  stopped: string | undefined;
  /** Why a stream brings nothing now. Undefined while it flows. */
  connection: string | undefined;
  isCollapsed = false;
  /** Aborts when the log is closed. */
  readonly closed = new AbortController();

  #conditions: readonly Condition[] = [];
  #detail: Detail = 'examples';
  #client!: WorkerClient;
  #sync!: DocumentSync;
  #firstResults!: Promise<void>;
  #giveUp: (reason: Error) => void = () => undefined;
  #editTimer: NodeJS.Timeout | undefined;
  /** How many edits have moved or changed the document's lines, and how many of them the worker has analysed. */
  readonly #edits = { made: 0, analysed: 0 };
  readonly #notify: (event: LogEvent) => void;

  constructor(
    readonly address: Address,
    notify: (event: LogEvent) => void,
    /** The file that keeps a stream's bytes. */
    readonly capture: string | undefined,
  ) {
    this.key = JSON.stringify(address);
    this.#notify = notify;
    const { paths, follows, document, bundle } = address;
    this.sourceUri = document
      ? vscode.Uri.parse(document)
      : paths.length === 1 && !follows && !bundle
        ? vscode.Uri.file(paths[0])
        : undefined;
    this.#start();
  }

  /** The reader has asked to watch it grow. */
  get isFollowed(): boolean {
    return !!this.address.follows || this.address.stream !== undefined;
  }

  /** It is a bundle's overview, which has no records of its own. */
  get isBundle(): boolean {
    return this.address.bundle === 'overview';
  }

  get options(): ViewOptions {
    return {
      conditions: this.#conditions,
      detail: this.#detail,
      zone: setting('times'),
      hiddenFields: setting('hiddenFields'),
    };
  }

  /** Rejects, and changes nothing, if a condition is not valid. */
  async setOptions({ conditions = this.#conditions, detail = this.#detail }: Partial<ViewOptions>): Promise<void> {
    await this.ask('check', { ...this.options, conditions });
    this.#conditions = conditions;
    this.#detail = detail;
    this.#notify('options');
  }

  /** For a stream's producer: a sentence such as "Reconnecting…" or "Stopped, because…", which the view shows. */
  setConnection(text: string | undefined): void {
    if (text === this.connection) return;
    this.connection = text;
    this.#notify('connection');
  }

  /** For options that were checked when they were first set. */
  restoreOptions({ conditions, detail }: Pick<ViewOptions, 'conditions' | 'detail'>): void {
    [this.#conditions, this.#detail] = [conditions, detail];
    this.#notify('options');
  }

  setCollapsed(isCollapsed: boolean): void {
    this.isCollapsed = isCollapsed;
    this.#notify('collapsed');
  }

  /**
   * Waits for first results, but not for the whole log. The answer is about the text as it is when it arrives: if
   * an edit or a new edition overtakes the question, it is asked again, and then refused if it names a record.
   */
  async ask<K extends keyof Questions>(
    query: K,
    ...args: Parameters<Questions[K]>
  ): Promise<Awaited<ReturnType<Questions[K]>>> {
    for (;;) {
      await this.#firstResults;
      const { made, analysed } = this.#edits;
      if (made !== analysed) await this.settle();
      const edition = this.status?.edition;
      const answer = await this.#client.ask(query, ...args);
      if (made === this.#edits.made && edition === this.status?.edition) return answer;
    }
  }

  get remote(): WorkerClient['remote'] {
    return this.#client.remote;
  }

  /** Resolves when everything that is in the document or the file now has been analysed. */
  readonly settle = coalesced(async () => {
    clearTimeout(this.#editTimer);
    if (this.stopped) return;
    const document = this.sourceUri && openDocument(this.sourceUri);
    const { made, analysed } = this.#edits;
    const { status } = this;
    await this.#sync.send(document);
    await this.remote.refresh();
    this.#edits.analysed = made;
    // The worker can see a file rewritten before the editor does, and what was drawn then lies on the wrong lines.
    if (made !== analysed && status === this.status) this.#notify('analysed');
  });

  noteEdit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (!contentChanges.every((change) => isAtEnd(change, document))) this.#edits.made++;
    this.#sync.noteChanges(contentChanges);
    clearTimeout(this.#editTimer);
    this.#editTimer = setTimeout(() => void this.settle(), EDIT_DELAY);
  }

  /** Frees the worker. The log stays known, so that it is not read again unasked. */
  stop(reason: string): void {
    clearTimeout(this.#editTimer);
    this.#client.dispose();
    this.#giveUp(new LogClosed());
    this.stopped = reason;
    this.status = this.progress = undefined;
    this.#notify('analysed');
  }

  /** Reads the log afresh. Of a stream, that is its capture. */
  restart(): void {
    this.stop('');
    this.#start();
  }

  /** The worker keeps its bytes: those from before a rotation cannot be read again, and a stream goes on. */
  applyProfiles(): void {
    if (this.stopped) return this.restart();
    void quietly(this.remote.setProfiles(profiles()).then(this.settle));
  }

  dispose(): void {
    this.closed.abort();
    this.stop('It was closed.');
  }

  /** A filter on one row means nothing in another edition. */
  #leaveRow(): void {
    const others = this.#conditions.filter(({ type }) => type !== 'row');
    if (others.length < this.#conditions.length) [this.#conditions, this.#detail] = [others, 'examples'];
  }

  #start(): void {
    const { name, paths, bundle, baseline } = this.address;
    this.stopped = undefined;
    this.progress = 0;
    let arrive: () => void;
    this.#firstResults = new Promise((resolve, reject) => ([arrive, this.#giveUp] = [resolve, reject]));
    void quietly(this.#firstResults);
    this.#client = new WorkerClient(
      {
        name,
        paths,
        bundle,
        baseline,
        follows: this.isFollowed,
        capture: this.capture,
        profiles: profiles(),
      },
      {
        changed: (status) => {
          if (status.edition !== this.status?.edition) this.#leaveRow();
          this.status = status;
          if (status.isComplete) this.progress = undefined;
          arrive();
          this.#notify('analysed');
        },
        progress: (fraction) => {
          if (this.status?.isComplete && this.status.isLive) return;
          this.progress = fraction;
          this.#notify('progress');
        },
        failed: (reason) => {
          if (this.stopped !== undefined) return;
          this.stop(`Could not read ${name}: ${reason}.`);
          showError(new Error(this.stopped));
        },
        warn: warnOnce,
      },
    );
    this.#sync = new DocumentSync(this.#client);
    void this.settle();
  }
}

/** Whether a change touched only the last line, as growth does. `document` is as the change left it. */
export function isAtEnd(
  { range, text }: vscode.TextDocumentContentChangeEvent,
  document: vscode.TextDocument,
): boolean {
  return range.isSingleLine && range.start.line + text.split('\n').length === document.lineCount;
}

/** A plain copy, since the editor's own cannot be sent to a worker. */
function profiles(): unknown[] {
  return JSON.parse(JSON.stringify([setting('profiles')].flat())) as unknown[];
}

const warned = new Set<string>();

/** Every log's worker finds the same bad profile. */
function warnOnce(reason: string): void {
  if (warned.size < warned.add(reason).size) showError(new Error(reason));
}

/** A profile that is still wrong after an edit is worth a second message. */
export function forgetWarnings(): void {
  warned.clear();
}
