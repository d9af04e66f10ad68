import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { TimelineQuery } from '../../../src/core/present/timeline-data';
import { WorkerClient } from '../../../src/engine/worker-client';
import { plan, time } from './measure';

/** What a panel about 1,200 pixels wide and 600 high asks for. */
const SCREEN = { slices: 240, laneCount: 20 };

/** Times what the tree and the timeline ask of a log's worker. The editor has no event for when either is drawn. */
export async function timeWorkerAnswers(): Promise<void> {
  // The client starts the worker that lies beside its own bundle.
  cpSync(join(__dirname, '..', 'dist'), __dirname, { recursive: true });
  const ignore = () => undefined;
  const client = new WorkerClient(
    { name: 'operator.log', paths: [plan.large], follows: false, profiles: [] },
    { changed: ignore, progress: ignore, warn: ignore, failed: (reason) => client.remote.$close(new Error(reason)) },
  );
  try {
    await client.remote.refresh();
    await expandTree(client);
    await redrawTimeline(client);
  } finally {
    client.dispose();
  }
}

/** Walks down the tree, through a few of each node's children. */
async function expandTree(client: WorkerClient, path: readonly string[] = []): Promise<void> {
  const children = await time('Expand a tree node (round trip to the worker)', () => client.ask('tree', 'utc', path));
  const parents = children.filter(({ expansion }) => expansion !== 'none');
  const chosen =
    path.length === 0 ? parents.slice(0, plan.runs) : new Set([...parents.slice(0, 1), ...parents.slice(-1)]);
  for (const child of chosen) await expandTree(client, child.path);
}

/** The whole log, then halving the range each time, on lanes further and further down. */
async function redrawTimeline(client: WorkerClient): Promise<void> {
  const redraw = (query: Partial<TimelineQuery>) =>
    time('Redraw the timeline (round trip to the worker)', () =>
      client.ask(
        'timeline',
        { conditions: [], zone: 'utc', detail: 'examples', hiddenFields: [] },
        { ...SCREEN, firstLane: 0, ...query },
      ),
    );
  const { whole, totalLanes } = await redraw({});
  assert.ok(whole && totalLanes > 0);
  for (let round = 1; round <= plan.runs; round++) {
    const range = { from: whole.from, to: whole.from + Math.ceil((whole.to - whole.from) / 2 ** round) };
    await redraw({ range, firstLane: Math.floor((totalLanes * (round - 1)) / plan.runs) });
  }
}
