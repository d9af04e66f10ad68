import * as vscode from 'vscode';
import type { Detail } from '../core/present/condensed';
import type { Condition } from '../core/query/filter';
import type { LogStatus } from '../engine/protocol';
import type { ViewOptions } from '../engine/queries';
import { LogClosed, WorkerClient } from '../engine/worker-client';
import { type Address, openDocument } from './addresses';
import { DocumentSync } from './document-sync';
import { coalesced, quietly, showError } from './messages';
import { setting } from './settings';

/** Typing pauses this long before the log is read again. */
const EDIT_DELAY = 150;

export type LogEvent = 'analysed' | 'progress' | 'options' | 'collapsed';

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
  readonly #notify: (event: LogEvent) => void;

  constructor(
    readonly address: Address,
    notify: (event: LogEvent) => void,
  ) {
    this.key = JSON.stringify(address);
    this.#notify = notify;
    const { paths, follows, document } = address;
    this.sourceUri = document
      ? vscode.Uri.parse(document)
      : paths.length === 1 && !follows
        ? vscode.Uri.file(paths[0])
        : undefined;
    this.#start();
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

  setCollapsed(isCollapsed: boolean): void {
    this.isCollapsed = isCollapsed;
    this.#notify('collapsed');
  }

  /** Waits for first results, but not for the whole log. */
  readonly ask: WorkerClient['ask'] = (query, ...args) =>
    this.#firstResults.then(() => this.#client.ask(query, ...args));

  get remote(): WorkerClient['remote'] {
    return this.#client.remote;
  }

  /** Resolves when everything that is in the document or the file now has been analysed. */
  readonly settle = coalesced(async () => {
    clearTimeout(this.#editTimer);
    if (this.stopped) return;
    const document = this.sourceUri && openDocument(this.sourceUri);
    await this.#sync.send(document);
    await this.remote.refresh();
    const totals = this.status?.totals;
    if (document && totals && totals.formats.text === totals.records && this.#sync.insistOnText()) void this.settle();
  });

  noteEdit({ contentChanges }: vscode.TextDocumentChangeEvent): void {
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

  /** Reads the log afresh. A stream cannot be read twice. */
  restart(): void {
    if (this.address.stream !== undefined) return;
    this.stop('');
    this.#start();
  }

  dispose(): void {
    this.closed.abort();
    this.stop('It was closed.');
  }

  #start(): void {
    const { name, paths, follows = false, stream } = this.address;
    this.stopped = undefined;
    this.progress = 0;
    let arrive: () => void;
    this.#firstResults = new Promise((resolve, reject) => ([arrive, this.#giveUp] = [resolve, reject]));
    void quietly(this.#firstResults);
    this.#client = new WorkerClient(
      {
        name,
        paths,
        follows: follows || stream !== undefined,
        profiles: JSON.parse(JSON.stringify([setting('profiles')].flat())) as unknown[],
      },
      {
        changed: (status) => {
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

const warned = new Set<string>();

/** Every log's worker finds the same bad profile. */
function warnOnce(reason: string): void {
  if (warned.size < warned.add(reason).size) showError(new Error(reason));
}
