import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { mock } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { Poller } from '../../src/engine/poller';
import { scratchFolder } from '../support/scratch';

describe('looking for new bytes', () => {
  const { write } = scratchFolder();
  let poller: Poller;
  let looks: number;
  let path: string;
  const pass = (milliseconds: number) => {
    for (let passed = 0; passed < milliseconds; passed += 10) mock.timers.tick(10);
  };

  beforeEach(() => {
    mock.timers.enable({ apis: ['setTimeout'] });
    path = write('idle.log', 'a line\n');
    poller = new Poller([path, `${path}.absent`], () => (looks++, poller.schedule(false)));
    poller.schedule(true);
    pass(3150);
    looks = 0;
  });
  afterEach(() => {
    poller.cancel();
    mock.timers.reset();
  });

  it('happens every three seconds while a file is idle', () => {
    pass(60_000);
    assert.equal(looks, 20);
  });

  it('happens at once when an idle file is written', async () => {
    const wake = mock.method(poller, 'wake');
    appendFileSync(path, 'another\n');
    while (wake.mock.callCount() === 0) await setImmediate();
    pass(50);
    assert.equal(looks, 1);
  });

  it('is not put off by a stream that never pauses', () => {
    for (let piece = 0; piece < 10; piece++) {
      poller.wake();
      pass(10);
    }
    assert.ok(looks > 0);
  });
});
