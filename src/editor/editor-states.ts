import * as vscode from 'vscode';

/**
 * A state for each editor that goes where its folds go. To an extension, a tab that comes to the front again is a new
 * editor, and so is one that is split off or moved.
 */
export class EditorStates<State> implements vscode.Disposable {
  readonly #ofEditor = new WeakMap<vscode.TextEditor, State>();
  /** By view column: what the editors that went out of sight there had. */
  readonly #hidden: (WeakMap<vscode.TextDocument, State> | undefined)[] = [];
  #visible = vscode.window.visibleTextEditors;
  #lastActive = vscode.window.activeTextEditor;
  readonly #subscriptions = vscode.Disposable.from(
    vscode.window.onDidChangeVisibleTextEditors((editors) => this.#handOver(editors)),
    vscode.window.onDidChangeActiveTextEditor((editor) => (this.#lastActive = editor ?? this.#lastActive)),
    // Columns are numbered by position, so a group that comes or goes renumbers those after it.
    vscode.window.tabGroups.onDidChangeTabGroups(({ opened, closed }) => {
      for (const column of columnsOf(closed).reverse()) this.#hidden.splice(column, 1);
      for (const column of columnsOf(opened)) this.#hidden.splice(column, 0, undefined);
    }),
  );

  get(editor: vscode.TextEditor): State | undefined {
    return this.#ofEditor.get(editor);
  }

  set(editor: vscode.TextEditor, state: State): void {
    this.#ofEditor.set(editor, state);
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  #handOver(editors: readonly vscode.TextEditor[]): void {
    for (const gone of this.#visible.filter((editor) => !editors.includes(editor))) {
      const state = this.get(gone);
      if (state && gone.viewColumn) (this.#hidden[gone.viewColumn] ??= new WeakMap()).set(gone.document, state);
    }
    for (const added of editors.filter((editor) => !this.#visible.includes(editor))) {
      const origin = this.#lastActive?.document === added.document ? this.get(this.#lastActive) : undefined;
      const state = this.#hidden[added.viewColumn ?? 0]?.get(added.document) ?? origin;
      if (state) this.set(added, state);
    }
    this.#visible = editors;
  }
}

function columnsOf(groups: readonly vscode.TabGroup[]): number[] {
  return groups.map(({ viewColumn }) => viewColumn).sort((a, b) => a - b);
}
