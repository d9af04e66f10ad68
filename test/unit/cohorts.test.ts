import assert from 'node:assert/strict';
import { ObjectIndex } from '../../src/core/present/object-index';
import { Timeline } from '../../src/core/present/timeline';
import { Tree } from '../../src/core/present/tree';
import { childrenAt } from '../../src/core/present/tree-node';
import { analyse, summaryOf } from '../support/analyse';
import { failure, klog, reconcile, times, zap } from '../support/lines';

const inOrder = (lines: string[]) => {
  const timeOf = (line: string) => Date.parse((JSON.parse(line) as { ts: string }).ts);
  return lines.toSorted((a, b) => timeOf(a) - timeOf(b));
};
const endingAt = (seconds: number, lines: string[]) => inOrder([...lines, zap(seconds, 'metrics flushed')]);
const found = (lines: string[]) => summaryOf(analyse(lines)).findings;
const brief = (lines: string[]) => found(lines).map(({ kind, severity, object }) => `${kind} ${severity} ${object}`);

/** A widget that goes through these phases, one every 20 s. */
const phases = (start: number, name: string, ...list: string[]) =>
  list.flatMap((phase, index) => reconcile(start + 20 * index, name, ['Status updated', { phase }]));
const sweep = (count = 12) => times(count, (n) => phases(n, `run-${n}`, 'Pending', 'Running', 'Succeeded'));

/** An operator that logs no state. */
const volume = (start: number, name: string, ...more: string[]) => [
  ...reconcile(start, name, 'Requesting disk'),
  ...more.flatMap((step, index) => reconcile(start + 10 * (index + 1), name, step)),
];
const volumes = () => times(8, (n) => volume(n, `disk-${n}`, 'Attaching disk', 'Disk provisioned'));

describe('cohorts', () => {
  const lines = endingAt(100, [...sweep(), ...phases(3, 'late', 'Pending', 'Running')]);

  it('are the objects with one story', () => {
    assert.deepEqual(summaryOf(analyse(lines)).cohorts, [
      { kind: 'Widget', count: 12, state: 'succeeded', objects: times(12, (n) => `demo/run-${n}`) },
    ]);
  });

  it('are one entry in the tree and one lane in the timeline', () => {
    const views = analyse(lines);
    const index = new ObjectIndex(views.analysis, views.summary.findings);
    const root = new Tree(views.whole(), index).root();
    const entries = childrenAt(root, ['kind Widget']);
    assert.deepEqual(
      entries.map(({ label }) => label),
      ['late', '12 × Widget, alike'],
    );
    assert.equal(childrenAt(root, entries[1].path).length, 12);
    const { lanes } = new Timeline(views.whole(), index).answer({ slices: 500, firstLane: 0, laneCount: 9 });
    assert.deepEqual(
      lanes.map(({ label, cycles, states }) => [label, cycles.length, states.length]),
      [
        ['late', 2, 2],
        ['12 × Widget, alike', 36, 3],
      ],
    );
  });

  it('name the one that differs, and where', () => {
    const odd = phases(2, 'again', 'Pending', 'Running', 'Restarting', 'Running', 'Succeeded');
    const [finding, ...rest] = found(endingAt(100, [...sweep(), ...odd]));
    assert.deepEqual([finding.kind, finding.severity, finding.ongoing, rest], ['odd-one-out', 'info', false, []]);
    assert.match(finding.message, /^again: unlike 12 others: "restarting"/);
  });

  it('do not call one that failed over', () => {
    const findings = found(endingAt(100, [...sweep(), ...phases(2, 'bad', 'Pending', 'Running', 'Failed')]));
    assert.deepEqual(
      findings.map(({ kind, ongoing }) => `${kind} ${ongoing}`),
      ['job-failed true', 'odd-one-out true'],
    );
  });

  it('do not take one whose start is before the log for odd', () => {
    assert.deepEqual(brief(endingAt(100, [...sweep(), ...phases(0, 'old', 'Running', 'Succeeded')])), []);
  });
});

describe('an object that stops short', () => {
  const late = (end: number, start = 3, last = 'Running') =>
    endingAt(end, [...sweep(), ...phases(start, 'late', 'Pending', last)]);

  it('is a warning once it is slower than all its peers, and an error at several times that', () => {
    assert.deepEqual(brief(late(52)), []);
    assert.deepEqual(brief(late(100)), ['stuck warning demo/late']);
    assert.deepEqual(brief(late(300)), ['stuck error demo/late']);
    assert.match(found(late(100))[0].message, /short of "succeeded" after 1m37s.* 12 others .* 40s.*"running"/);
  });

  it('is not one that began late, or is suspended', () => {
    assert.deepEqual(brief(late(300, 270)), []);
    assert.deepEqual(brief(late(300, 3, 'Suspended')), ['odd-one-out info demo/late']);
  });

  it('is not one of many that keep running', () => {
    const services = times(8, (n) => phases(n, `service-${n}`, 'Pending', 'Running'));
    assert.deepEqual(brief(endingAt(900, [...sweep(), ...services])), []);
  });

  it('is not one of which the log has only the end', () => {
    assert.deepEqual(brief(endingAt(900, [...volumes(), ...reconcile(0, 'old', 'Attaching disk')])), []);
  });

  it('is found by its lines where there are no states, unless it took another turn', () => {
    const withOne = (step: string) => brief(endingAt(200, [...volumes(), ...volume(2, 'odd', step)]));
    assert.deepEqual(withOne('Attaching disk'), ['stuck error demo/odd']);
    assert.deepEqual(withOne('Disk is managed elsewhere'), ['odd-one-out info demo/odd']);
  });
});

describe('a wait', () => {
  const WAIT = 'Waiting for the load balancer to get an address';
  const polls = (minutes: number, ...steps: Parameters<typeof reconcile>[2][]) =>
    times(2 * minutes + 1, (n) => reconcile(30 * n, 'alpha', ...steps));

  it('is graver the longer it lasts', () => {
    assert.deepEqual(brief(polls(2, WAIT)), []);
    assert.deepEqual(brief(polls(6, WAIT)), ['stuck warning demo/alpha']);
    assert.deepEqual(brief(polls(20, WAIT)), ['stuck error demo/alpha']);
    assert.match(found(polls(20, WAIT))[0].message, /stuck for 20m\w*: Waiting for the load balancer/);
  });

  it('needs no cycles and no object', () => {
    assert.deepEqual(brief(times(40, (n) => klog(10 * n, 'waiting for the database to accept logins'))), [
      'stuck warning null',
    ]);
  });

  it('is unsettled if it is the last that was said of its object', () => {
    const [{ kind, severity, ongoing }] = found(
      endingAt(2000, [...polls(1, 'Checked'), ...reconcile(90, 'alpha', WAIT)]),
    );
    assert.deepEqual([kind, severity, ongoing], ['stuck', 'warning', null]);
  });

  it('comes after the failure that causes it', () => {
    assert.deepEqual(brief(polls(20, WAIT, failure('address pool is empty'))), [
      'error error demo/alpha',
      'stuck error demo/alpha',
    ]);
  });

  const harmless = {
    'for the clock': polls(20, 'Waiting for the next tick'),
    'for a duration': polls(20, 'Waiting for 30s'),
    'of a suspended object': [...phases(0, 'alpha', 'Suspended'), ...polls(20, WAIT)],
    'that each cycle gets past': polls(20, WAIT, 'Load balancer is ready'),
    'that a later cycle lacks': [...polls(20, WAIT), ...reconcile(1210, 'alpha', 'Checked', 'Reconcile successful')],
    'for one thing after another': times(60, (n) => klog(30 * n, `waiting for pod runner-${n}x to start`)),
    'that stopped long ago': [...times(40, (n) => klog(10 * n, WAIT)), klog(3000, 'metrics flushed')],
  };
  for (const [name, lines] of Object.entries(harmless))
    it(`${name} is no finding`, () => assert.deepEqual(brief(lines), []));
});
