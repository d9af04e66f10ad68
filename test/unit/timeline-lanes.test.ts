import assert from 'node:assert/strict';
import { analyse } from '../support/analyse';
import { event, iso, klog, steady, times, zap } from '../support/lines';
import { PLAIN_VIEW, queriesOf } from '../support/queries';

const at = (seconds: number) => Date.parse(iso(seconds));
const secondsOf = ({ time, until = time }: { time: number; until?: number }) =>
  `${(time - at(0)) / 1000}-${(until - at(0)) / 1000}`;
const lanesOf = async (lines: string[], range?: { from: number; to: number }) =>
  (await queriesOf(analyse(lines)).timeline(PLAIN_VIEW, { range, slices: 100, firstLane: 0, laneCount: 20 })).lanes;

describe("the timeline's lanes", () => {
  const job = (seconds: number, reason: string, text: string) =>
    `${iso(seconds)} ${event(seconds, 'PyTorchJob', 'tune', 'Normal', reason, text)}`;
  const says = (seconds: number, message: string) => zap(seconds, message, { job: 'demo.tune' });
  const count = (seconds: number, running: number) =>
    says(seconds, `PyTorchJob=tune, ReplicaType=Worker expected=1, running=${running}, succeeded=0, failed=0`);
  const podBars = async (...between: string[]) => {
    const lanes = await lanesOf([
      job(0, 'SuccessfulCreatePod', 'Created pod: tune-worker-0'),
      ...between,
      job(60, 'PyTorchJobSucceeded', 'PyTorchJob demo/tune successfully completed.'),
      says(90, 'Reconciling for job tune'),
    ]);
    return lanes.find(({ depth }) => depth === 1)!.states.map((bar) => `${bar.state} ${secondsOf(bar)}`);
  };

  it('claim no state for a pod that was only created', async () => {
    assert.deepEqual(await podBars(), ['created 0-60']);
  });

  it('show a counted pod as pending, then as running until its job ends', async () => {
    assert.deepEqual(await podBars(count(5, 0), count(20, 1)), ['pending 0-20', 'running 20-60']);
  });

  it('leave out objects with nothing to draw', async () => {
    const mentions = times(6, (n) => klog(n, `"Noticed" pod="demo/stray${'abcdef'[n]}"`));
    const lanes = await lanesOf([...steady(0, 3, 1), ...mentions]);
    assert.deepEqual(
      lanes.map(({ label }) => label),
      ['Widget alpha'],
    );
  });

  it('span each silence, also one that began before the range in view', async () => {
    const lines = [0, 2000, 5000].flatMap((from) => steady(from, 20, 1));
    assert.deepEqual((await lanesOf(lines))[0].findings.map(secondsOf), ['2570-5000', '570-2000']);
    assert.deepEqual((await lanesOf(lines, { from: at(900), to: at(999) }))[0].findings.map(secondsOf), ['570-2000']);
  });
});
