import * as vscode from 'vscode';
import { LOG_LANGUAGE } from './addresses';

/** The editor scrolls sideways to the cursor when it next paints, and tells no one. */
const AFTER_PAINT = 80;
const EVERY_COLUMN = 100_000;

let timer: NodeJS.Timeout | undefined;

/** A cursor at the start of a line is drawn after its summary, so revealing it would push every summary out of sight. */
export function returnToLeftEdge(): void {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const editor = vscode.window.activeTextEditor;
    if (editor?.document.languageId !== LOG_LANGUAGE || editor.selection.active.character > 0) return;
    void vscode.commands.executeCommand('editorScroll', { to: 'left', by: 'column', value: EVERY_COLUMN });
  }, AFTER_PAINT);
}
