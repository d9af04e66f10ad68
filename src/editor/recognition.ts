import * as vscode from 'vscode';
import { Slab } from '../core/bytes/slab';
import { HEAD_BYTES, HEAD_LINES } from '../core/index/layout';
import { isKubernetesLog } from '../core/meaning/recognition';
import { LOG_LANGUAGE, VIEW_SCHEME } from './addresses';
import type { FileMemory } from './file-memory';
import { command, quietly } from './messages';
import { setting } from './settings';

const PLAIN_LANGUAGES = ['log', 'plaintext', 'jsonl'];
const OTHER_SCHEMES = ['output', 'git', 'vscode-scm', 'comment', VIEW_SCHEME];
/** A printed export has many lines for each record. */
const LINES_LOOKED_AT = 4 * HEAD_LINES;
/** A change this long is a paste; typing is not looked at. */
const MIN_PASTE_LENGTH = 40;

export function headOf(document: vscode.TextDocument): [head: Slab, length: number] {
  const lines: string[] = [];
  for (let line = 0, length = 0; line < Math.min(document.lineCount, LINES_LOOKED_AT) && length < HEAD_BYTES; line++) {
    length += (lines[line] = document.lineAt(line).text.slice(0, HEAD_BYTES)).length;
  }
  const head = new TextEncoder().encode(lines.join('\n'));
  return [new Slab(head.buffer), head.length];
}

/** Switches documents to our language by their content, once each, and never against the user's choice. */
export function registerRecognition(memory: FileMemory): vscode.Disposable {
  // A change of language closes and reopens the same object, so it is in here already.
  const languages = new WeakMap<vscode.TextDocument, string>();
  const decided = new WeakSet<vscode.TextDocument>();

  const consider = (document: vscode.TextDocument): void => {
    if (
      decided.has(document) ||
      !PLAIN_LANGUAGES.includes(document.languageId) ||
      OTHER_SCHEMES.includes(document.uri.scheme)
    )
      return;
    if (setting('detectLogs') && !hasAssociation(document) && isKubernetesLog(...headOf(document)))
      switchTo(document, LOG_LANGUAGE);
  };
  const switchTo = (document: vscode.TextDocument, language: string): void => {
    decided.add(document);
    languages.set(document, language);
    // A language that was chosen once may have been uninstalled since.
    if (language !== document.languageId)
      void quietly(Promise.resolve(vscode.languages.setTextDocumentLanguage(document, language)));
  };
  const onOpen = (document: vscode.TextDocument): void => {
    const { uri, languageId } = document;
    const [before, chosen] = [languages.get(document), memory.of(uri).language];
    languages.set(document, languageId);
    if (before === undefined) return chosen ? switchTo(document, chosen) : consider(document);
    decided.add(document);
    // Only a choice for or against our language is ours to keep.
    if (before !== languageId && (chosen || [before, languageId].includes(LOG_LANGUAGE)))
      memory.keep(uri, { language: languageId });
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
