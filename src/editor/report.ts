import * as vscode from 'vscode';
import { counted } from '../core/present/words/units';
import type { ExplorerNode } from './job-explorer';
import type { Logs } from './logs';
import { command, hint } from './messages';
import { setting } from './settings';

/** Copies a report of what the condensed view shows, or of one object from the job explorer. */
export function registerReport(logs: Logs): vscode.Disposable {
  return command('copyReport', async (node?: ExplorerNode) => {
    const log = node?.log ?? logs.wanted();
    await log.settle();
    const options = node?.object
      ? { ...log.options, conditions: [{ type: 'object', value: node.object } as const] }
      : log.options;
    const masksSecrets = setting('maskSecrets');
    // A bundle is read again for it.
    const progress = { location: vscode.ProgressLocation.Window, title: 'Making the report' };
    const report = await vscode.window.withProgress(progress, () => log.ask('report', options, masksSecrets));
    await vscode.env.clipboard.writeText(report);
    hint(
      `Copied a report of ${counted(report.length, 'character')}, secrets ${masksSecrets ? 'masked' : 'not masked'}.`,
    );
  });
}
