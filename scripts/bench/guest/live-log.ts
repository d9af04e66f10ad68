import { createReadStream, copyFileSync, statSync, truncateSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import {
  command,
  editorAtRest,
  front,
  frontShows,
  isWhollyRead,
  linesShown,
  plan,
  record,
  result,
  time,
  watchStalls,
} from './measure';

const FLOOD = { linesASecond: 5000, seconds: 10, writesASecond: 50 };
const TAIL_BYTES = 20e6;
/** With a random part, so that appends do not fall in step with the worker's polling. */
const rest = () => delay(600 + Math.random() * 200);

export async function run() {
  const path = join(vscode.workspace.workspaceFolders![0].uri.fsPath, 'operator.log');
  const heldBack = await copyWithoutLastLines(path, plan.runs + FLOOD.linesASecond * FLOOD.seconds);
  await editorAtRest();
  await command('loopfold.jobs.focus');
  await command('loopfold.follow', vscode.Uri.file(path));
  await frontShows(isWhollyRead);

  let lineCount = linesShown(front());
  async function append(count: number): Promise<number> {
    await appendFile(path, heldBack.splice(0, count).join(''));
    return (lineCount += count);
  }

  for (let round = 0; round < plan.runs; round++) {
    await rest();
    await time('An appended line shows', async () => shown(await append(1)));
  }
  await rest();
  await flood(append);
  return result();
}

const shown = (lineCount: number) => frontShows((document) => linesShown(document) >= lineCount);

async function flood(append: (count: number) => Promise<number>): Promise<void> {
  const { linesASecond, seconds, writesASecond } = FLOOD;
  const pace = `${linesASecond.toLocaleString('en-US')} lines a second`;
  await watchStalls(`Longest stall in ${seconds} s at ${pace}`, async () => {
    const start = performance.now();
    const lags: Promise<void>[] = [];
    for (let write = 1; write <= seconds * writesASecond; write++) {
      const due = start + (write * 1000) / writesASecond;
      await delay(Math.max(due - performance.now(), 0));
      const lineCount = await append(linesASecond / writesASecond);
      if (write % writesASecond === 0)
        lags.push(shown(lineCount).then(() => record(`Lag of the view at ${pace}`, performance.now() - due)));
    }
    await Promise.all(lags);
  });
}

/** Returns those lines, so that what is appended is the log's own sequel. */
async function copyWithoutLastLines(path: string, count: number): Promise<string[]> {
  const { size } = statSync(plan.large);
  const tail = await buffer(createReadStream(plan.large, { start: Math.max(size - TAIL_BYTES, 0) }));
  const lines = tail.toString().match(/.*\n/g)!.slice(-count);
  copyFileSync(plan.large, path);
  truncateSync(path, size - Buffer.byteLength(lines.join('')));
  return lines;
}
