import * as vscode from 'vscode';
import { findSourceLocations } from '../core/syntax/payloads/source-links';
import { LOG_LANGUAGE, VIEW_LANGUAGE } from './addresses';

const MAX_CANDIDATES = 200;
/** How much of a long line is searched on either side of the cursor. */
const REACH = 500;
/** A library's file is rarely in the workspace, and its name alone (`controller.go`) would match the operator's own. */
const LIBRARY_PATH = /\/(?:pkg\/mod|vendor|site-packages)\/|^\/usr\/local\/go\//;

interface SourceFile {
  readonly location: vscode.Location;
  readonly range: vscode.Range;
}

/** The workspace's file for the `file.go:123` at a position, if it has one. */
async function sourceFileAt(
  document: vscode.TextDocument,
  { line, character }: vscode.Position,
): Promise<SourceFile | undefined> {
  const from = Math.max(character - REACH, 0);
  const found = findSourceLocations(document.lineAt(line).text.slice(from, character + REACH)).find(
    ({ start, end }) => from + start <= character && character <= from + end,
  );
  const parts = found?.path.split('/').filter(Boolean).reverse();
  if (!found || !parts || !/^[\w.@+-]+$/.test(parts[0])) return undefined;
  const sharedParts = ({ path }: vscode.Uri): number => {
    const own = path.split('/').reverse();
    const differs = parts.findIndex((part, index) => part !== own[index]);
    return differs < 0 ? parts.length : differs;
  };
  const candidates = await vscode.workspace.findFiles(`**/${parts[0]}`, undefined, MAX_CANDIDATES);
  const [best] = candidates.sort((a, b) => sharedParts(b) - sharedParts(a) || a.path.length - b.path.length);
  const isAtRoot = best && !vscode.workspace.asRelativePath(best, false).includes('/');
  const needed = LIBRARY_PATH.test(found.path) ? 3 : isAtRoot ? 1 : 2;
  if (!best || sharedParts(best) < Math.min(needed, parts.length)) return undefined;
  return {
    location: new vscode.Location(best, new vscode.Position(Math.max(found.line - 1, 0), 0)),
    range: new vscode.Range(line, from + found.start, line, from + found.end),
  };
}

/** Ctrl+click or F12 on a caller or a stack frame opens that file. */
export function registerSourceFiles(): vscode.Disposable {
  return vscode.languages.registerDefinitionProvider([{ language: LOG_LANGUAGE }, { language: VIEW_LANGUAGE }], {
    async provideDefinition(document, position) {
      const file = await sourceFileAt(document, position);
      return (
        file && [{ originSelectionRange: file.range, targetUri: file.location.uri, targetRange: file.location.range }]
      );
    },
  });
}
