import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';

export const plan = JSON.parse(process.env.LOOPFOLD_BENCH!) as { runs: number; small: string; large: string };

const PATIENCE = 300_000;
/** The editor goes on loading its own extensions for a while after it starts. */
const START_UP_TIME = 3000;
const samples: Record<string, number[]> = {};

export function record(label: string, ms: number): void {
  (samples[label] ??= []).push(ms);
}

export async function time<T>(label: string, work: () => PromiseLike<T>): Promise<T> {
  const start = performance.now();
  const value = await work();
  record(label, performance.now() - start);
  return value;
}

/** Records the longest gap between the ticks of a 1 ms timer, whoever caused it. */
export async function watchStalls(label: string, work: () => PromiseLike<unknown>): Promise<void> {
  let [last, longest] = [performance.now(), 0];
  const tick = () => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  };
  const timer = setInterval(tick, 1);
  try {
    await work();
    tick();
  } finally {
    clearInterval(timer);
  }
  record(label, longest);
}

export const result = () => ({ version: vscode.version, samples });

export const command = <T>(name: string, ...args: unknown[]) => vscode.commands.executeCommand<T>(name, ...args);

export const front = () => vscode.window.activeTextEditor!.document;

export async function editorAtRest(): Promise<void> {
  await vscode.extensions.getExtension('loopfold.loopfold')!.activate();
  await delay(START_UP_TIME);
}

/** Resolves as soon as the text in front passes a test. It waits for events, since polling would blur the time. */
export function frontShows(test: (document: vscode.TextDocument) => boolean): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new Error(`The view stayed at:\n${front().getText().slice(0, 500)}`)),
      PATIENCE,
    );
    const check = () => {
      if (!test(front())) return;
      listener.dispose();
      clearTimeout(timer);
      resolve();
    };
    const listener = vscode.workspace.onDidChangeTextDocument(check);
    check();
  });
}

/** The number of lines that a condensed view says its log has. */
export function linesShown(document: vscode.TextDocument): number {
  return Number(/([\d,]+) lines/.exec(document.lineAt(0).text)?.[1].replaceAll(',', ''));
}

export function isWhollyRead(document: vscode.TextDocument): boolean {
  return linesShown(document) > 0 && !document.getText(new vscode.Range(0, 0, 10, 0)).includes('still reading');
}
