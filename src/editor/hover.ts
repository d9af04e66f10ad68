import * as vscode from 'vscode';
import { LOG_LANGUAGE, VIEW_LANGUAGE } from './addresses';
import { command, commandLink, hint, quietly } from './messages';
import type { Places } from './places';
import type { ScratchDocuments } from './scratch-documents';
import type { Summaries } from './summaries';

/** How much of a long line goes to the worker on either side of the cursor. */
const REACH = 100_000;
const LINKED_COMMANDS = ['loopfold.openDecoded', 'loopfold.compare', 'loopfold.compareWithCounterpart'];

/** Gives a summary in full, decodes what is under the cursor, and opens the whole decoded record on request. */
export function registerHover(places: Places, scratch: ScratchDocuments, summaries: Summaries): vscode.Disposable {
  const provider: vscode.HoverProvider = {
    async provideHover(document, { line, character }) {
      const log = places.logs.of(document);
      const record = await quietly(log && places.documents.recordAt(log, document, line));
      const role = places.documents.renderingOf(document.uri)?.lines[line]?.role;
      if (!log || record === undefined || role === 'more') return undefined;
      const from = Math.max(character - REACH, 0);
      const text = document.lineAt(line).text.slice(from, character + REACH);
      const hover = await quietly(log.ask('hover', log.options.zone, record, text, character - from));
      const summary = summaries.at(document, line);
      const [whole, { range }] = [summary && new vscode.MarkdownString(summary.hover), document.lineAt(line)];
      if (!hover) return whole && new vscode.Hover(whole, range);

      // Only this string is trusted, and no log text is in it.
      const links = [
        `[Open ${hover.isCut ? 'the whole ' : ''}decoded record](${commandLink('openDecoded', log.key, record)})`,
      ];
      if (hover.canCompare) links.push(`[Compare with previous cycle](${commandLink('compare', log.key, record)})`);
      if (hover.isInCycle && log.address.baseline)
        links.push(`[Compare with the other run's cycle](${commandLink('compareWithCounterpart', log.key, record)})`);
      const actions = new vscode.MarkdownString(links.join(' · '));
      actions.isTrusted = { enabledCommands: LINKED_COMMANDS };
      const [place, fields] = [hover.place, hover.markdown].map((markdown) => new vscode.MarkdownString(markdown));
      // A long summary would push the links out of sight.
      return whole
        ? new vscode.Hover([actions, whole, place, fields], range)
        : new vscode.Hover([place, actions, fields]);
    },
  };
  return vscode.Disposable.from(
    vscode.languages.registerHoverProvider([{ language: LOG_LANGUAGE }, { language: VIEW_LANGUAGE }], provider),
    command('openDecoded', async (key?: unknown, linked?: unknown) => {
      const { log, record } = await places.current(key, linked);
      if (record === undefined) return hint('Put the cursor on a record first.');
      const [{ line }, text] = await Promise.all([log.ask('locate', record), log.ask('decoded', record)]);
      await vscode.window.showTextDocument(scratch.create(`Line ${line + 1} decoded`, text), {
        viewColumn: vscode.ViewColumn.Beside,
      });
    }),
  );
}
