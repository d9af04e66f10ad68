import * as vscode from 'vscode';

/** Highlights the line that a click led to, until the cursor leaves it. An editor without the focus shows no cursor. */
export class RevealedLine implements vscode.Disposable {
  readonly #type = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor('editor.findMatchHighlightBackground'),
  });
  readonly #listener = vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
    if (textEditor === this.#place?.editor && textEditor.selection.active.line !== this.#place.line) this.#clear();
  });
  #place: { readonly editor: vscode.TextEditor; readonly line: number } | undefined;

  highlight(editor: vscode.TextEditor, range: vscode.Range): void {
    this.#clear();
    this.#place = { editor, line: range.start.line };
    editor.setDecorations(this.#type, [range]);
  }

  dispose(): void {
    this.#listener.dispose();
    this.#type.dispose();
  }

  #clear(): void {
    const editor = this.#place?.editor;
    if (editor && vscode.window.visibleTextEditors.includes(editor)) editor.setDecorations(this.#type, []);
    this.#place = undefined;
  }
}
