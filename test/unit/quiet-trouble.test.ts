import assert from 'node:assert/strict';
import { analyse, summaryOf } from '../support/analyse';
import { event, failure, klog, reconcile, steady, times, uuid, zap } from '../support/lines';

const inOrder = (lines: string[]) => {
  const timeOf = (line: string) => Date.parse((JSON.parse(line) as { ts: string }).ts);
  return lines.toSorted((a, b) => timeOf(a) - timeOf(b));
};
const found = (kind: string, lines: string[]) =>
  summaryOf(analyse(lines)).findings.filter((each) => each.kind === kind);
function only(kind: string, lines: string[], severity: string, ongoing: boolean, message: RegExp) {
  const findings = found(kind, lines);
  assert.deepEqual(
    findings.map((each) => [each.severity, each.ongoing]),
    [[severity, ongoing]],
  );
  assert.match(findings[0].message, message);
}
const gadget = (seconds: number, message = 'Reconciling', fields: object = {}) =>
  zap(seconds, message, {
    controller: 'gadget',
    controllerKind: 'Gadget',
    namespace: 'demo',
    name: 'beta',
    reconcileID: uuid(50_000 + seconds),
    ...fields,
  });
const beside = (lines: string[]) => inOrder([...lines, ...times(90, (n) => gadget(n * 20 + 7))]);

describe('a fight of which one side is logged', () => {
  const scaling = (...more: ReturnType<typeof failure>[]) =>
    times(10, (n) => reconcile(n * 30, 'alpha', 'Scaling workers from 5 to 3', ...more));

  it('is the same change made again and again', () =>
    only('flapping', scaling(), 'warning', true, /from 5 to 3" does not hold.*10 times in 4m30s/));

  it('is not a change that fails', () => assert.deepEqual(found('flapping', scaling(failure('denied'))), []));
});

describe('silence', () => {
  const ticks = (from: number, count: number) => times(count, (n) => klog(from + n * 10, 'tick'));

  it('is over once the log resumes', () => {
    only(
      'silence',
      [...ticks(0, 31), ...ticks(900, 5)],
      'warning',
      false,
      /the log was silent for 10m, then resumed; it had logged "tick" every 10s/,
    );
  });

  it('is told once when all controllers pause together', () => {
    const both = (from: number) => inOrder([...steady(from, 20, 1), ...times(30, (n) => gadget(from + n * 20 + 7))]);
    only('silence', [...both(0), ...both(2000)], 'warning', false, /^the log was silent/);
  });

  it('is ongoing for a controller that stops while another goes on', () => {
    only(
      'silence',
      beside(steady(0, 20, 1)),
      'warning',
      true,
      /controller widget has been silent for 20m17s .* reconciled Widget alpha every 30s/,
    );
  });

  it('is ongoing for a controller that hangs within a cycle', () => {
    only('silence', beside([...steady(0, 20, 1), ...reconcile(600, 'alpha')]), 'warning', true, /widget/);
  });

  it('is over for a controller that comes back', () => {
    only(
      'silence',
      beside([...steady(0, 20, 1), ...steady(1470, 11, 1)]),
      'warning',
      false,
      /widget was silent for 15m/,
    );
  });

  const NONE = {
    'a short rhythm': beside(steady(0, 8, 1)),
    'a burst of work': beside(times(60, (n) => reconcile(n, 'alpha', 'checked'))),
    'work with no rhythm': beside(times(25, (n) => reconcile(n * n, 'alpha', 'checked'))),
    'an object that is gone': beside([...steady(0, 20, 1), ...reconcile(590, 'alpha', 'Widget is gone')]),
    'a last cycle with another value': beside([...steady(0, 20, 1), ...steady(600, 1, 2)]),
    'a wait that ended': beside(times(20, (n) => reconcile(n * 30, 'alpha', 'Waiting for the volume'))),
    'retries that ended': beside(times(20, (n) => reconcile(n * 30, 'alpha', failure('the disk is full')))),
    'one object of a controller that goes on': inOrder([...steady(0, 20, 1), ...steady(5, 60, 1, 'gamma')]),
    'a shutdown': [...ticks(0, 31), klog(305, 'Shutting down'), ...ticks(900, 5)],
  };
  for (const [name, lines] of Object.entries(NONE))
    it(`is not ${name}`, () => assert.deepEqual(found('silence', lines), []));
});

describe('flapping', () => {
  type Step = [string, object];
  const inTurn = (count: number, ...steps: Step[]) =>
    times(count, (n) => reconcile(n * 15, 'alpha', steps[n % steps.length]));
  const scale = (replicas: number): Step => ['Scaling the deployment', { replicas }];
  const said = (count: number, ...messages: string[]) =>
    times(count, (n) => klog(n * 15, messages[n % messages.length]));

  it('is an error once a write has flipped for minutes', () => {
    only(
      'flapping',
      inTurn(20, scale(2), scale(5)),
      'error',
      true,
      /alpha: flips between replicas=2 and replicas=5 in "Scaling the deployment", back and forth 10 times in 4m45s/,
    );
  });

  it('is a warning while it is young, and once it is over', () => {
    only('flapping', inTurn(8, scale(2), scale(5)), 'warning', true, /4 times/);
    only('flapping', [...inTurn(20, scale(2), scale(5)), ...steady(300, 20, 1)], 'warning', false, /10 times/);
  });

  it('is a warning for a status', () => {
    only(
      'flapping',
      said(20, 'Link state changed to Up', 'Link state changed to Degraded'),
      'warning',
      true,
      /Up.*Degraded/,
    );
  });

  const FIGHTS = {
    'an object that is created and deleted': inTurn(
      20,
      ['Creating a new Service', { service: 'alpha-web' }],
      ['Deleting orphaned Service', { service: 'alpha-web' }],
    ),
    'an object that is replaced in every cycle': times(20, (n) =>
      reconcile(n * 15, 'alpha', 'Deleted pod alpha-0', 'Created pod alpha-0'),
    ),
    'a create that names its target first': said(20, 'Secret not found, creating it', 'Deleting unmanaged Secret'),
    'a label': said(20, 'Added label spot to node n-1', 'Removed label spot from node n-1'),
    'a value with its old one': inTurn(
      20,
      ['Updating replicas', { from: 2, to: 5 }],
      ['Updating replicas', { from: 5, to: 2 }],
    ),
    'a value in the message': said(20, 'Setting the image of web to web:1.4', 'Setting the image of web to web:1.5'),
    events: times(20, (n) =>
      event(
        n * 15,
        'Deployment',
        'web',
        'Normal',
        'ScalingReplicaSet',
        n % 2 ? 'Scaled up replica set web-5d to 4 from 1' : 'Scaled down replica set web-5d to 1 from 4',
      ),
    ),
    'two controllers with their own words': inOrder(
      times(12, (n) => [
        ...reconcile(n * 30, 'alpha', scale(5)),
        gadget(n * 30 + 1, 'Reverting drift', { controllerKind: 'Widget', name: 'alpha', replicas: 2 }),
      ]),
    ),
  };
  for (const [name, lines] of Object.entries(FIGHTS))
    it(`is found in ${name}`, () => only('flapping', lines, 'error', true, /back and forth/));

  const NONE = {
    'a few changes': inTurn(6, scale(2), scale(5)),
    'a gauge': inTurn(40, ['checked', { ready: 2 }], ['checked', { ready: 3 }]),
    'a value that follows load': inTurn(40, scale(2), scale(3), scale(4), scale(3)),
    'a change every hour': times(20, (n) => reconcile(n * 3600, 'alpha', scale(2 + (n % 2)))),
    'two pods in turn': inTurn(40, ['Updated pod', { pod: 'alpha-0' }], ['Updated pod', { pod: 'alpha-1' }]),
    'two things with a value each': said(40, 'Scaling web to 2', 'Scaling api to 5'),
    'the items of a list': times(20, (n) => reconcile(n * 15, 'alpha', scale(2), scale(5))),
    'one thing created and another deleted': said(40, 'Created service web', 'Deleted service api'),
    'a new pod each time': times(20, (n) => [
      klog(n * 30, `Created pod run-${n}x`),
      klog(n * 30 + 9, `Deleted pod run-${n}x`),
    ]),
    'scaffolding within a cycle': times(20, (n) =>
      reconcile(n * 15, 'alpha', 'Created pod helper', 'Deleted pod helper'),
    ),
    'a round of work': said(40, 'State changed to Syncing', 'State changed to Idle'),
    'a status that says when work is done': said(40, 'Updating status to InProgress', 'Updating status to done'),
    'a label given to one node and taken from another': said(
      40,
      'Added label spot to node n-1',
      'Removed label spot from node n-2',
    ),
    'writes that are not made': said(40, 'Not creating service web', 'Skipped deleting service web'),
  };
  for (const [name, lines] of Object.entries(NONE))
    it(`is not ${name}`, () => assert.deepEqual(found('flapping', lines), []));
});

describe('controllers', () => {
  it('have cycles, errors and the durations that their records state', () => {
    const lines = [
      ...['2ms', '940ms', '4ms'].flatMap((duration, n) => reconcile(n, 'alpha', ['Reconcile done', { duration }])),
      gadget(5),
      gadget(6, 'Reconciler error', { level: 'error', error: 'the disk is full' }),
    ];
    assert.deepEqual(summaryOf(analyse(lines)).controllers, [
      { name: 'widget', cycles: 3, errors: 0, timedCycles: 3, medianMs: 4, maxMs: 940 },
      { name: 'gadget', cycles: 2, errors: 1, timedCycles: 0, medianMs: null, maxMs: null },
    ]);
  });

  it('are timed by their records otherwise', () => {
    const cycle = (from: number, length: number) => [
      gadget(from),
      gadget(from + length, 'checked', { reconcileID: uuid(50_000 + from) }),
    ];
    const [{ medianMs, maxMs }] = summaryOf(analyse([...cycle(0, 1), ...cycle(10, 2)])).controllers;
    assert.deepEqual([medianMs, maxMs], [1500, 2000]);
  });
});
