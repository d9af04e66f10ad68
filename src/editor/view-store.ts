import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type * as vscode from 'vscode';
import { Captures } from '../engine/captures';
import type { ViewOptions } from '../engine/queries';
import type { Address } from './addresses';

const KEY = 'views';
/** Of what is stored under the key, and of the captures. Users have version 1 on disk, so it must go on opening. */
const VERSION = 1;

export interface StoredView extends Pick<ViewOptions, 'conditions' | 'detail'> {
  readonly address: Address;
  readonly column: number;
  readonly isInFront: boolean;
}

interface Stored {
  readonly version: number;
  /** Names this workspace's folder of captures. */
  readonly workspace: string;
  readonly views: readonly StoredView[];
}

/** What is kept of a workspace's views while its window is closed. */
export class ViewStore {
  readonly captures: Captures;
  readonly #state: vscode.Memento;
  #stored: Stored;

  constructor({
    workspaceState,
    globalStorageUri,
  }: {
    readonly workspaceState: vscode.Memento;
    readonly globalStorageUri: Pick<vscode.Uri, 'fsPath'>;
  }) {
    const found = workspaceState.get<Stored>(KEY);
    this.#state = workspaceState;
    this.#stored = found?.version === VERSION ? found : { version: VERSION, workspace: randomUUID(), views: [] };
    // The workspace's own storage would not do: a window with no folder has none, and a remote one may get another.
    this.captures = new Captures(join(globalStorageUri.fsPath, `captures-${VERSION}`), this.#stored.workspace);
  }

  get views(): readonly StoredView[] {
    return this.#stored.views;
  }

  async save(views: readonly StoredView[]): Promise<void> {
    if (JSON.stringify(views) === JSON.stringify(this.views)) return;
    await this.#state.update(KEY, (this.#stored = { ...this.#stored, views }));
  }
}
