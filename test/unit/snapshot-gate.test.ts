import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import { SnapshotGate } from '../../src/engine/snapshot-gate';

describe('the gate between questions and updates', () => {
  it('holds an update back for a slow question, and lets quick ones by meanwhile', async () => {
    const gate = new SnapshotGate<string>();
    gate.open('old');
    const events: string[] = [];
    let finish = () => {};
    const slow = gate.read(() => new Promise<void>((resolve) => (finish = resolve))).then(() => events.push('slow'));
    const closing = gate.close().then(() => events.push('closed'));
    await setImmediate();
    events.push(await gate.read((snapshot) => `quick on ${snapshot}`));
    finish();
    await Promise.all([slow, closing]);
    assert.deepEqual(events, ['quick on old', 'slow', 'closed']);
  });

  it('answers the questions that waited before it closes again, even if one fails', async () => {
    const gate = new SnapshotGate<string>();
    const answers: string[] = [];
    const failing = assert.rejects(
      gate.read(() => assert.fail('no answer')),
      /no answer/,
    );
    void gate.read(async (snapshot) => answers.push(await setImmediate(snapshot)));
    gate.open('first');
    await gate.close();
    assert.deepEqual(answers, ['first']);
    await failing;
  });
});
