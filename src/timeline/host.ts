import type { TimeRange, TimelineQuery } from '../core/present/timeline-data';
import type { BookmarkedData, HostMessage, PageMessage } from './messages';

/** What outlives the page, which the editor throws away while it is hidden. */
export interface ViewState {
  range?: TimeRange;
  firstLane: number;
}

declare function acquireVsCodeApi(): {
  postMessage(message: PageMessage): void;
  getState(): ViewState | undefined;
  setState(state: ViewState): void;
};

interface Client {
  query(): TimelineQuery;
  show(data: BookmarkedData): void;
  showError(message: string): void;
}

/** Talks to the extension with one query in flight, so that fast scrolling builds up no queue. */
export class Host {
  readonly api = acquireVsCodeApi();
  readonly #client: Client;
  /** Differs from the ids of an earlier page, whose answers may still arrive. */
  #id = Date.now();
  #isWaiting = false;
  #isStale = false;

  constructor(client: Client) {
    this.#client = client;
    window.addEventListener('message', ({ data }: MessageEvent<HostMessage>) => this.#receive(data));
  }

  refresh(): void {
    this.#isStale = this.#isWaiting;
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    this.api.postMessage({ type: 'query', id: ++this.#id, query: this.#client.query() });
  }

  #receive(message: HostMessage): void {
    if (message.type === 'changed') return this.refresh();
    if (message.type === 'error') this.#client.showError(message.message);
    else if (message.type === 'data' && message.id === this.#id) this.#client.show(message.data);
    else return;
    this.#isWaiting = false;
    if (this.#isStale) this.refresh();
  }
}
