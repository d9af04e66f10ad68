import * as vscode from 'vscode';
import type { PageEdit } from '../core/present/page-change';

/** The editor makes one edit out of a thousand or more, which would move every fold. */
const EDITS_AT_ONCE = 900;

/**
 * Changes one of our read-only documents, as only a workspace edit can. Handing the editor a new text would not do:
 * it would compare the two by characters, and leave folds on other rows.
 */
export async function applyPageEdits(uri: vscode.Uri, edits: readonly PageEdit[]): Promise<void> {
  for (let end = edits.length; end > 0; end -= EDITS_AT_ONCE) {
    const batch = new vscode.WorkspaceEdit();
    for (const { from, to, text } of edits.slice(Math.max(end - EDITS_AT_ONCE, 0), end))
      batch.replace(uri, new vscode.Range(...from, ...to), text);
    if (!(await vscode.workspace.applyEdit(batch))) throw new Error('the view could not be brought up to date');
  }
}
