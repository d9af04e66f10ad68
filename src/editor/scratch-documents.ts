import * as vscode from 'vscode';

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

  dispose(): void {
    this.#subscriptions.dispose();
  }
}
