import * as vscode from 'vscode';
import type { CycleDiff } from '../core/present/comparison';
import { hint } from './messages';

const SCHEME = 'loopfold-text';

/** Read-only documents with a fixed text, such as a decoded record or one side of a comparison. */
export class ScratchDocuments implements vscode.Disposable {
  readonly #texts = new Map<string, string>();
  #count = 0;
  readonly #subscriptions = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ query }) => this.#texts.get(query) ?? '',
    }),
    vscode.workspace.onDidCloseTextDocument(
      ({ uri, isClosed }) => uri.scheme === SCHEME && isClosed && this.#texts.delete(uri.query),
    ),
  );

  create(title: string, text: string): vscode.Uri {
    const query = String(++this.#count);
    this.#texts.set(query, text);
    return vscode.Uri.from({ scheme: SCHEME, path: `/${title.replaceAll('/', '∕')}`, query });
  }

  /** Opens two cycles in the diff editor, or says why there are none. */
  async compare(diff: CycleDiff | string, beforeName: string, afterName: string): Promise<void> {
    if (typeof diff === 'string') return hint(diff);
    const sides = [this.create(beforeName, diff.before), this.create(afterName, diff.after)];
    await vscode.commands.executeCommand('vscode.diff', ...sides, diff.title);
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }
}
