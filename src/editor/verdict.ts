import * as vscode from 'vscode';
import type { Verdict } from '../core/findings/verdict';
import { LOG_LANGUAGE } from './addresses';
import type { Logs } from './logs';
import { inert, quietly } from './messages';
import type { OpenLog } from './open-log';

export const VERDICT_ICONS: Record<Verdict, string> = { failing: 'error', suspect: 'warning', quiet: 'check' };

/** A log's verdict as a sentence for a label, once there is one. */
export async function verdictLabel(log: OpenLog | undefined, isBrief = false): Promise<string | undefined> {
  const sentence = log?.status?.verdict && (await quietly(log.ask('verdict', log.options.zone, isBrief)));
  return sentence && inert(sentence);
}

/** Puts the verdict above the first line of a collapsed file. */
export function registerVerdictLens(logs: Logs): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const provider: vscode.CodeLensProvider = {
    onDidChangeCodeLenses: changed.event,
    async provideCodeLenses({ uri }) {
      const log = logs.existing(uri);
      const verdict = log?.isCollapsed ? log.status?.verdict : undefined;
      if (!verdict) return [];
      const [label, whole] = await Promise.all([verdictLabel(log, true), verdictLabel(log)]);
      if (!label) return [];
      return [
        new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), {
          title: `$(${VERDICT_ICONS[verdict]})\u00a0${label}`,
          tooltip: `${whole}\nClick to open the condensed view.`,
          command: 'loopfold.openCondensed',
          arguments: [{ atTop: true }],
        }),
      ];
    },
  };
  return vscode.Disposable.from(
    changed,
    vscode.languages.registerCodeLensProvider({ language: LOG_LANGUAGE }, provider),
    logs.onDidChange(({ event }) => event !== 'progress' && changed.fire()),
  );
}
