import * as vscode from 'vscode';

/** If the editor has not asked for a document's folds by now, it never will: folding is off there. */
const PATIENCE = 4000;

/** Wraps a folding provider so that a command can wait until the editor has the current folds. */
export class FoldControl implements vscode.FoldingRangeProvider, vscode.Disposable {
  readonly #changed = new vscode.EventEmitter<void>();
  readonly #served = new vscode.EventEmitter<void>();
  readonly onDidChangeFoldingRanges = this.#changed.event;
  readonly #provide: (document: vscode.TextDocument) => Promise<vscode.FoldingRange[] | undefined>;
  /** By document: the version that the editor last asked about, since its folds last changed. */
  readonly #askedVersions = new Map<string, number>();

  constructor(provide: (document: vscode.TextDocument) => Promise<vscode.FoldingRange[] | undefined>) {
    this.#provide = provide;
  }

  provideFoldingRanges(document: vscode.TextDocument): Promise<vscode.FoldingRange[] | undefined> {
    this.#askedVersions.set(document.uri.toString(), document.version);
    this.#served.fire();
    return this.#provide(document);
  }

  invalidate(uri: vscode.Uri): void {
    this.#askedVersions.delete(uri.toString());
    this.#changed.fire();
  }

  /** Folds the innermost region at each line of the active editor. Returns false if the editor does not fold it. */
  async fold(editor: vscode.TextEditor, lines: readonly number[]): Promise<boolean> {
    if (!(await this.#wasAsked(editor.document))) return false;
    // The command takes no document, and without `levels` a second call would fold the parents.
    if (lines.length > 0 && vscode.window.activeTextEditor === editor)
      await vscode.commands.executeCommand('editor.fold', { levels: 1, direction: 'down', selectionLines: lines });
    return true;
  }

  async unfold(editor: vscode.TextEditor, lines: readonly number[] | 'all'): Promise<void> {
    if (lines.length === 0 || vscode.window.activeTextEditor !== editor) return;
    if (lines === 'all') await vscode.commands.executeCommand('editor.unfoldAll');
    else await vscode.commands.executeCommand('editor.unfold', { levels: 1, selectionLines: lines });
  }

  /** Whether the editor can be folded now: it has the current folds, and is still the active one. */
  async isReady(editor: vscode.TextEditor): Promise<boolean> {
    return (await this.#wasAsked(editor.document)) && vscode.window.activeTextEditor === editor;
  }

  dispose(): void {
    this.#changed.dispose();
    this.#served.dispose();
  }

  /** Once it has asked, the editor's fold command waits for the answer by itself. */
  #wasAsked(document: vscode.TextDocument): Promise<boolean> {
    const isCurrent = (): boolean => this.#askedVersions.get(document.uri.toString()) === document.version;
    if (isCurrent()) return Promise.resolve(true);
    return new Promise((resolve) => {
      const finish = (wasAsked: boolean): void => {
        listener.dispose();
        clearTimeout(timer);
        resolve(wasAsked);
      };
      const listener = this.#served.event(() => isCurrent() && finish(true));
      const timer = setTimeout(() => finish(false), PATIENCE);
    });
  }
}
