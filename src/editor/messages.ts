import * as vscode from 'vscode';
import { reasonOf } from '../engine/reason';
import { LogClosed } from '../engine/worker-client';

const HINT_TIME = 4000;

/** Notifications turn `[text](command:…)` into a link, and labels turn `$(name)` into an icon. */
export function inert(text: string): string {
  return text.replaceAll('](', ']\u2060(').replaceAll('$(', '$\u2060(');
}

/** A passing word in the status bar, for what does not deserve a notification. */
export function hint(text: string): void {
  vscode.window.setStatusBarMessage(inert(text), HINT_TIME);
}

export function showError(error: unknown): void {
  if (!(error instanceof LogClosed)) void vscode.window.showErrorMessage(inert(`Loopfold: ${reasonOf(error)}`));
}

/** Registers a command whose failure reaches the user as one plain sentence. */
export function command<Args extends unknown[]>(name: string, run: (...args: Args) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(`loopfold.${name}`, async (...args: Args) => {
    try {
      await run(...args);
    } catch (error) {
      showError(error);
    }
  });
}

/** A URI that runs one of our commands. Brackets are escaped too, so that it can stand in a Markdown link. */
export function commandLink(name: string, ...args: unknown[]): string {
  const query = encodeURIComponent(JSON.stringify(args));
  return `command:loopfold.${name}?${query.replace(/[()]/g, (bracket) => `%${bracket.charCodeAt(0).toString(16)}`)}`;
}

/** For work that nobody asked for: if the log was closed or changed meanwhile, the next update puts it right. */
export async function quietly<T>(work: Promise<T> | undefined): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof LogClosed)) console.warn('Loopfold:', error);
    return undefined;
  }
}

/** Runs `work` one call at a time. Calls that come meanwhile are folded into one more run. */
export function coalesced(work: () => Promise<unknown>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let isWanted = false;
  const run = async (): Promise<void> => {
    while (isWanted) {
      isWanted = false;
      await quietly(work());
    }
    running = undefined;
  };
  return () => {
    isWanted = true;
    return (running ??= run());
  };
}

/** Gives a function that runs each piece of work after those that it was given before. */
export function inTurns(): (work: () => Promise<void>) => Promise<void> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => (last = last.then(work, work));
}
