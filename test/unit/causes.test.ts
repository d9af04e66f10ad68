import assert from 'node:assert/strict';
import { overviewOf } from '../../src/core/present/overview';
import { analyse, summaryOf } from '../support/analyse';
import { failure, klog, reconcile, steady, times, uuid, zap } from '../support/lines';

const findings = (lines: string[]) => summaryOf(analyse(lines)).findings;
const overview = (lines: string[]) =>
  overviewOf(analyse(lines).whole())
    .map(({ text }) => text)
    .join('\n');
const failingWith = (...errors: string[]) => errors.flatMap((error, n) => reconcile(n * 30, 'alpha', failure(error)));
const PADDING = 'while preparing the harbour for the night shift and counting all of its many berths once more';

describe('the root of an error', () => {
  const ROOTS = {
    'one unlike the others in a list': [
      `no berth at "north", ${PADDING}; no berth at "south", ${PADDING}; all cranes are booked; no berth at "west", ${PADDING}`,
      'all cranes are booked',
    ],
    'the first of two requests that were run together': [
      `${PADDING}: Get "http://crane.demo:80/load": the crane has no operator Put "https://10.0.0.1/status": dial tcp 10.0.0.1:443: connect: connection refused`,
      'the crane has no operator',
    ],
    "the failed step in a command's output": [
      `running the tool: ${PADDING}\nok: quay\nstep failed: the gate is rusted shut\nok: fence\nError: install: errors occurred during operation`,
      'the gate is rusted shut',
    ],
    'what was being called, where only an address follows': [
      `${PADDING}: failed calling webhook "pilot.test": Post "https://pilot.test/board?timeout=10s": dial tcp 10.0.0.9:443: connect: connection refused`,
      'webhook "pilot.test"',
    ],
    'what stands before a dump': [
      `${PADDING}: no such berth in the plan: &v1.Plan{Name:"a", ${PADDING}, ${PADDING}}`,
      'no such berth in the plan',
    ],
  };
  for (const [what, [error, root]] of Object.entries(ROOTS))
    it(`is ${what}`, () =>
      assert.ok(
        overview(failingWith(error, error, error))
          .split('\n')[0]
          .includes(root),
      ));

  it("is an error's reason, or a panic's value", () => {
    const lines = [
      zap(0, 'Could not save', { reason: 'the ledger is full' }, 'error'),
      zap(1, 'Recovered from panic', { r: 'index out of range' }, 'error'),
      zap(2, 'Recovered from panic', { r: 'send on closed channel' }, 'error'),
    ];
    const messages = findings(lines).map(({ message }) => message);
    for (const root of ['ledger is full', 'out of range', 'closed channel'])
      assert.equal(messages.filter((message) => message.includes(root)).length, 1);
  });

  it('keeps timeouts of different things apart', () => {
    const errors = [
      'dial tcp: lookup tide.test: i/o timeout',
      'Timeout: request did not complete within 1m - context deadline exceeded',
      'draining the dock: context deadline exceeded',
    ];
    assert.equal(findings(failingWith(...errors)).length, 3);
  });

  it('is the same in any order of printed fields', () => {
    const bodies = [
      'code=Bad, message=mooring: the rope is too short',
      'message=mooring: the rope is too short, code=Bad',
    ];
    assert.equal(findings(failingWith(...bodies.map((body) => `Body: [${body}] from [dock]`))).length, 1);
  });
});

describe('a group of findings', () => {
  const FULL = 'the harbour is full today';

  it('has the count and the span of all its members', () => {
    const lines = [
      ...times(3, (n) => reconcile(n * 30, 'alpha', failure(FULL))),
      ...reconcile(80, 'beta', failure(FULL)),
    ];
    assert.match(overview(lines), /alpha, also beta; 4 cycles failed in all; 10:00:00 to 10:01:20, not recovered/);
  });

  it('has recovered only if all its members have', () => {
    const start = ['alpha', 'beta'].flatMap((name) => reconcile(0, name, failure(FULL)));
    assert.match(overview([...start, ...steady(30, 2, 1), ...steady(90, 2, 1, 'beta')]), /harbour.*, recovered\)/);
    assert.match(overview([...start, ...steady(30, 20, 1)]), /harbour(?!.*, recovered)/);
  });

  it('cites the line that it quotes', () => {
    const lines = ['pier-1', 'pier-2'].map((name, n) => klog(n, `secret "${name}" not found`, 'E'));
    assert.match(overview(lines), /L2 +secret "pier-2" not found/);
  });
});

describe('what became of a failure', () => {
  it('is that it failed otherwise, where another error took its place', () => {
    assert.match(
      overview(failingWith('the gate is shut', ...times(3, () => 'the rope is cut'))),
      /shut.*failed otherwise/,
    );
  });

  it('is no recovery if the next cycle reports a failed state', () => {
    const ended = reconcile(30, 'alpha', ['Status updated', { phase: 'Failed' }], 'Reconcile successful');
    const error = findings([...failingWith('the gate is shut'), ...ended]).find(({ kind }) => kind === 'error');
    assert.equal(error?.recovered, null);
  });

  it('is unknown for cycles that name no object, where their controller has objects', () => {
    const nameless = (n: number, message: string, fields = {}, level = 'info') =>
      zap(n, message, { controller: 'widget', reconcileID: uuid(7000 + n), ...fields }, level);
    const lines = [
      nameless(0, ...failure('the gate is shut')),
      nameless(1, 'Reconcile successful'),
      ...steady(2, 3, 1),
    ];
    assert.equal(findings(lines)[0].recovered, null);
  });

  it('is not that cycles failed, where they go on after it', () => {
    const steps = ['Mooring', 'Loading', 'Counting', 'Reconcile successful'];
    const lines = times(6, (n) => reconcile(n * 30, 'alpha', ['Odd', { error: 'the flag is torn' }, 'warn'], ...steps));
    assert.match(findings(lines)[0].message, /; in 6 cycles/);
  });
});

describe('a pod that fits no node', () => {
  const NO_FIT = '0/3 nodes are available: 3 Insufficient memory. preemption: 0/3 nodes are available: 3 No victims.';
  const parked = klog(0, `"Unable to schedule pod; no fit; waiting" pod="demo/big" err="${NO_FIT}"`);
  const bound = (seconds: number, name: string) => klog(seconds, `"Successfully bound pod to node" pod="demo/${name}"`);

  it('is wrong until it is bound, or its next try is overdue', () => {
    assert.match(overview([parked, bound(10, 'small')]), /^SUSPECT.*3 Insufficient memory/);
    assert.match(overview([parked, bound(200, 'small')]), /^FAILING.*3 Insufficient memory/);
    assert.match(overview([parked, bound(200, 'big')]), /^QUIET/);
    assert.match(overview([parked, bound(900, 'small')]), /^QUIET/);
  });
});

describe('a hot loop', () => {
  const loop = (stepAt: (n: number) => string[]) =>
    findings(times(40, (n) => reconcile(n / 3, 'alpha', ...stepAt(n), 'Reconcile successful'))).map(({ kind }) => kind);

  it('is none where new work comes between its cycles', () => {
    assert.deepEqual(
      loop(() => []),
      ['hot-loop'],
    );
    assert.deepEqual(
      loop((n) => (n === 20 ? ['Launched a boat'] : [])),
      [],
    );
  });
});
