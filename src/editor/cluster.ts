import { homedir } from 'node:os';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { Kubectl } from '../engine/cluster/kubectl';
import { type LogTarget, streamLog } from '../engine/cluster/stream-log';
import type { CondensedView } from './condensed-view';
import type { Logs } from './logs';
import { command, hint, inert, quietly, showError } from './messages';
import { pickOrType } from './pick-or-type';
import { setting } from './settings';

const TITLE = 'Open log from cluster';

/** Reads a log through the user's own kubectl, and saves what it brought. */
export function registerCluster(logs: Logs, condensed: CondensedView): vscode.Disposable {
  return vscode.Disposable.from(
    command('openFromCluster', async () => {
      const kubectl = new Kubectl(setting('kubectlPath'));
      const target = await chooseTarget(kubectl);
      if (!target) return;
      const log = logs.open({
        name: `${target.name}${target.previous ? ', previous' : ''}`,
        paths: [],
        stream: Date.now(),
      });
      const write = (bytes: Uint8Array): void => void (log.stopped || quietly(log.remote.append(bytes)));
      streamLog(kubectl, target, write, log.closed.signal).then(
        () => log.closed.signal.aborted || hint(`The log of ${target.name} has ended.`),
        showError,
      );
      await condensed.show(log, Infinity);
    }),
    command('saveLog', async () => {
      const log = logs.wanted();
      const folder = vscode.workspace.workspaceFolders?.[0].uri.fsPath ?? homedir();
      const uri = await vscode.window.showSaveDialog({
        defaultUri: vscode.Uri.file(join(folder, `${log.address.name.replace(', ', '-')}.log`)),
      });
      if (uri) await log.remote.save(uri.fsPath);
    }),
  );
}

function waitFor<T>(what: string, ask: (signal: AbortSignal) => Promise<T>): Thenable<T | undefined> {
  return vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: `Asking kubectl for ${what}`, cancellable: true },
    (_, token) => {
      const cancelled = new AbortController();
      token.onCancellationRequested(() => cancelled.abort());
      return ask(cancelled.signal).catch((error: unknown) =>
        cancelled.signal.aborted ? undefined : Promise.reject(error as Error),
      );
    },
  );
}

/** A choice of one is no choice. */
async function pick<T>(
  what: string,
  items: readonly T[],
  describe: (item: T) => vscode.QuickPickItem,
): Promise<T | undefined> {
  if (items.length === 0) throw new Error(`kubectl found no ${what}`);
  if (items.length === 1) return items[0];
  const picks = items
    .map((item) => ({ ...describe(item), item }))
    .map((each) => ({ ...each, label: inert(each.label) }));
  return (await vscode.window.showQuickPick(picks, { title: TITLE, placeHolder: `Choose a ${what}` }))?.item;
}

async function chooseTarget(kubectl: Kubectl): Promise<LogTarget | undefined> {
  const contexts = (await kubectl.contexts()).toSorted((a, b) => Number(b.isCurrent) - Number(a.isCurrent));
  const context = (
    await pick('context', contexts, ({ name, isCurrent }) => ({ label: name, description: isCurrent ? 'current' : '' }))
  )?.name;
  const namespaces = context && (await waitFor('namespaces', (signal) => kubectl.namespaces(context, signal)));
  if (!context || !namespaces) return undefined;
  const namespace = await pickOrType(`Namespace in ${inert(context)}`, [
    ...new Set([namespaces.defaultNamespace, ...namespaces.names]),
  ]);
  const workloads =
    namespace && (await waitFor('deployments and pods', (signal) => kubectl.workloads(context, namespace, signal)));
  if (!namespace || !workloads) return undefined;
  const workload = await pick(`deployment or pod in ${namespace}`, workloads, ({ name, kind }) => ({
    label: name,
    description: kind,
  }));
  const container = workload && (await pick('container', workload.containers, (label) => ({ label })));
  if (!workload || !container) return undefined;
  const previous = await pick('log', [false, true], (isPrevious) =>
    isPrevious
      ? { label: 'Previous container', description: 'the log from before the last restart' }
      : { label: 'Follow', description: 'the current log, as it grows' },
  );
  return previous === undefined
    ? undefined
    : { context, namespace, kind: workload.kind, name: workload.name, container, previous };
}
