import * as vscode from 'vscode';
import { Slab } from '../core/bytes/slab';
import { HEAD_BYTES, HEAD_LINES, isOperatorLog } from '../core/index/layout';
import { LOG_LANGUAGE, VIEW_SCHEME } from './addresses';
import { command } from './messages';
import { setting } from './settings';

const PLAIN_LANGUAGES = ['log', 'plaintext', 'jsonl'];
const OTHER_SCHEMES = ['output', 'git', 'vscode-scm', 'comment', VIEW_SCHEME];
/** A printed export has many lines for each record. */
const LINES_LOOKED_AT = 4 * HEAD_LINES;
/** A change this long is a paste; typing is not looked at. */
const MIN_PASTE_LENGTH = 40;

export function looksLikeOurs(document: vscode.TextDocument): boolean {
  const lines: string[] = [];
  for (let line = 0, length = 0; line < Math.min(document.lineCount, LINES_LOOKED_AT) && length < HEAD_BYTES; line++) {
    length += (lines[line] = document.lineAt(line).text.slice(0, HEAD_BYTES)).length;
  }
  const head = new TextEncoder().encode(lines.join('\n'));
  return isOperatorLog(new Slab(head.buffer), head.length);
}

/** Switches documents to our language by their content, once each, and never against the user's choice. */
export function registerRecognition(): vscode.Disposable {
  // A change of language closes and reopens the same object, so it is in here already.
  const opened = new WeakSet<vscode.TextDocument>();
  const decided = new WeakSet<vscode.TextDocument>();

  const consider = (document: vscode.TextDocument): void => {
    if (
      decided.has(document) ||
      !PLAIN_LANGUAGES.includes(document.languageId) ||
      OTHER_SCHEMES.includes(document.uri.scheme)
    )
      return;
    if (!setting('detectLogs') || hasAssociation(document) || !looksLikeOurs(document)) return;
    decided.add(document);
    void vscode.languages.setTextDocumentLanguage(document, LOG_LANGUAGE);
  };
  const onOpen = (document: vscode.TextDocument): void => {
    if (opened.has(document)) decided.add(document);
    opened.add(document);
    consider(document);
  };
  vscode.workspace.textDocuments.forEach(onOpen);

  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(onOpen),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.some(({ text, range }) => text.length >= MIN_PASTE_LENGTH && range.start.line < HEAD_LINES))
        consider(document);
    }),
    command('readAsLog', async () => {
      const document = vscode.window.activeTextEditor?.document;
      if (document) await vscode.languages.setTextDocumentLanguage(document, LOG_LANGUAGE);
      else await vscode.commands.executeCommand('loopfold.open');
    }),
  );
}

function hasAssociation(document: vscode.TextDocument): boolean {
  const associations = vscode.workspace.getConfiguration('files', document).get<object>('associations') ?? {};
  return Object.keys(associations).some(
    (glob) => vscode.languages.match({ pattern: glob.includes('/') ? glob : `**/${glob}` }, document) > 0,
  );
}
