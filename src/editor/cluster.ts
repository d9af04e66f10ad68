import { homedir } from 'node:os';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { Kubectl, type KubectlOptions } from '../engine/cluster/kubectl';
import { type LogTarget, streamLog } from '../engine/cluster/stream-log';
import { reasonOf } from '../engine/reason';
import type { CondensedView } from './condensed-view';
import type { Logs } from './logs';
import { command, inert, quietly, showError } from './messages';
import type { OpenLog } from './open-log';
import { pickOrType } from './pick-or-type';
import { setting } from './settings';

const TITLE = 'Open log from cluster';

/** Reads a log through the user's own kubectl, and saves what it brought. */
export function registerCluster(logs: Logs, condensed: CondensedView): vscode.Disposable {
  return vscode.Disposable.from(
    command('openFromCluster', async () => {
      const target = await chooseTarget();
      if (!target) return;
      const log = logs.open({
        name: `${target.name}${target.previous ? ', previous' : ''}`,
        paths: [],
        stream: Date.now(),
      });
      void stream(logs, log, target);
      await condensed.show(log, Infinity);
    }),
    command('saveLog', async () => {
      const log = logs.wanted();
      const folder = vscode.workspace.workspaceFolders?.[0].uri.fsPath ?? homedir();
      const uri = await vscode.window.showSaveDialog({
        defaultUri: vscode.Uri.file(join(folder, `${log.address.name.replace(', ', '-')}.log`)),
      });
      if (!uri) return;
      await log.settle();
      await log.remote.save(uri.fsPath).catch((error: unknown) => {
        throw new Error(`the log was not saved. ${reasonOf(error)}`);
      });
      void vscode.window.showInformationMessage(inert(`Saved the log as ${uri.fsPath}.`));
    }),
  );
}

function kubectlWith(onPrompt: KubectlOptions['onPrompt']): Kubectl {
  return new Kubectl(setting('kubectlPath'), { onPrompt });
}

/** Feeds a log for as long as it has a worker to take the bytes, and keeps its view told why none come. */
async function stream(logs: Logs, log: OpenLog, target: LogTarget): Promise<void> {
  const stopped = new AbortController();
  const watching = logs.onDidChange(() => log.stopped && stopped.abort());
  const signal = AbortSignal.any([log.closed.signal, stopped.signal]);
  let connection: string | undefined;
  const kubectl = kubectlWith((prompt) => log.setConnection(prompt ? `Waiting for a login: ${prompt}` : connection));
  const reader = {
    write: (bytes: Uint8Array): void => void (signal.aborted || quietly(log.remote.append(bytes))),
    setConnection: (text: string | undefined): void => log.setConnection((connection = text)),
  };
  try {
    await streamLog(kubectl, target, reader, signal);
    log.setConnection(`Stopped, because ${signal.aborted ? 'reading was ended' : 'the container has ended'}.`);
  } catch (error) {
    log.setConnection(`Stopped, because ${reasonOf(error).replace(/^./, (first) => first.toLowerCase())}`);
    showError(error);
  } finally {
    watching.dispose();
  }
}

function waitFor<T>(what: string, ask: (kubectl: Kubectl, signal: AbortSignal) => Promise<T>): Thenable<T | undefined> {
  return vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: `Asking kubectl for ${what}`, cancellable: true },
    (progress, token) => {
      const cancelled = new AbortController();
      token.onCancellationRequested(() => cancelled.abort());
      const kubectl = kubectlWith((prompt) => progress.report({ message: inert(prompt ?? '') }));
      return ask(kubectl, cancelled.signal).catch((error: unknown) =>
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

async function chooseTarget(): Promise<LogTarget | undefined> {
  const contexts = await waitFor('contexts', (kubectl, signal) => kubectl.contexts(signal));
  if (!contexts) return undefined;
  const context = (
    await pick('context', contexts, ({ name, isCurrent }) => ({ label: name, description: isCurrent ? 'current' : '' }))
  )?.name;
  const namespaces = context && (await waitFor('namespaces', (kubectl, signal) => kubectl.namespaces(context, signal)));
  if (!context || !namespaces) return undefined;
  const namespace = await pickOrType(`Namespace in ${inert(context)}`, namespaces.names);
  const workloads =
    namespace &&
    (await waitFor('deployments and pods', (kubectl, signal) => kubectl.workloads(context, namespace, signal)));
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
