import assert from 'node:assert/strict';
import { CondensedRows } from '../../src/core/present/condensed';
import { shortened } from '../../src/core/present/words/units';
import { analyse, rowsOf } from '../support/analyse';
import { failure, klog, reconcile, times, uuid, zap } from '../support/lines';

const rows = (lines: string[]) => rowsOf(analyse(lines)).map((row) => row.replace(/ {2,}/g, '  '));
const text = (lines: string[]) => rows(lines).join('\n');
type Step = Parameters<typeof reconcile>[2];
/** One cycle every 30 s for each list of steps. */
const loop = (...cycles: Step[][]) =>
  cycles.flatMap((steps, n) => reconcile(n * 30, 'alpha', ...steps, 'Reconcile successful'));
const repeated = (count: number, ...steps: Step[]) => Array.from({ length: count }, () => steps);

describe('a row of several records', () => {
  it('prints only the words of a long value that all of them have', () => {
    const colours = ['red', 'green', 'blue', 'amber', 'teal', 'plum', 'rust', 'sand'];
    const [row, ...rest] = rows(
      colours.map((colour, n) =>
        zap(n, 'Swept', { what: `the old shelf of the ${colour} cupboard in the long hall behind the stairs` }),
      ),
    );
    assert.deepEqual(rest, []);
    assert.match(row, /shelf of the \{red, green, blue, .*behind the stairs \(8 variants\) {2}×8/);
  });

  it('lists values that follow an escaped byte', () => {
    const lines = ['a', 'b', 'c'].map((zone) => klog(0, `"Counting racks" area="north-1:\\x00:north-1-${zone}"`));
    assert.match(text(lines), /\{north-1-a, north-1-b, north-1-c\}/);
  });

  it('lists the three things that one line of code keeps naming', () => {
    const lines = times(4, (n) => ['oak', 'elm', 'ash'].map((tree) => klog(n * 60, `watering tree "${tree}" today`)));
    assert.match(text(lines), /^[^\n]*tree "\{oak, elm, ash\}" today {2}×12[^\n]*$/);
  });

  it('does not pass the usual duration for all', () => {
    assert.match(text(['1s', '1s', '0s', '1s'].map((wait, n) => klog(n, `let in after ${wait}`))), /after 0s…1s {2}×4/);
  });

  it('says how many are in other words', () => {
    const lines = times(4, (n) =>
      klog(n, `Packing crate ${n < 2 ? 'small' : 'large'} now${n % 2 ? ' for the night train' : ''}`),
    );
    assert.match(
      text(lines),
      /\{small, large\} now; 2 of its records in 1 other wording: Packing crate .* night train {2}×4/,
    );
  });

  it('counts lines, and not the change of state that the first one brings', () => {
    const about = { namespace: 'demo', name: 'alpha' };
    const lines = times(9, (n) => zap(n * 5, 'looked at it', { ...about, phase: n === 0 ? 'Pending' : 'Running' }));
    assert.match(rows(lines)[1], /the first: pending→running; looked at it.* ×8/);
  });

  it('leaves no list half open where it is cut', () => {
    assert.equal(
      shortened('Sending {alpha, beta, gamma, delta} by the usual road to {north, south, east, west} today', 40),
      'Sending {alpha, beta, …} … today',
    );
  });
});

describe('a line that a cycle lacks', () => {
  const [full, bare]: Step[][] = [
    ['checked disk', 'wrote backup', 'sent report'],
    ['checked disk', 'sent report'],
  ];

  it('is "no longer" there if it was steady and stays away', () => {
    assert.match(text(loop(...repeated(4, ...full), ...repeated(3, ...bare))), /no longer: wrote backup/);
  });

  it('is not missed if it was said once', () => {
    assert.match(rows(loop(full, bare, bare))[1], / {2}sent report {2}×2/);
  });

  it('is only missed for now if it comes back', () => {
    const found = text(loop(...repeated(4, ...full), ...repeated(3, ...bare), ...repeated(3, ...full)));
    assert.match(found, /for now without: wrote backup/);
    assert.doesNotMatch(found, /no longer/);
  });

  it('is no end of a failure that comes every few cycles', () => {
    const round = [[failure('the installer gave up')], ...repeated(4, 'installer is at work')];
    assert.doesNotMatch(text(loop(...round, ...round, ...round, round[0])), /no error|no longer/);
  });

  it('is not counted, nor the cycle timed, where the log ends in a failing cycle', () => {
    const cycle = (start: number, tries: number) =>
      times(tries + 1, (n) =>
        zap(
          start + n * 2,
          n === 0 ? 'Reconciling' : 'No address yet',
          { controller: 'widget', namespace: 'demo', name: 'alpha', reconcileID: uuid(start + 1) },
          n === 0 ? 'info' : 'error',
        ),
      );
    const found = rows([...times(10, (n) => cycle(n * 60, 9)), ...cycle(600, 2)]);
    assert.match(found.at(-1)!, /error: No address yet/);
    assert.doesNotMatch(found.at(-1)!, /took|instead of/);
  });

  it('is not taken for a field that is empty', () => {
    const queue = (from: number, cause: string) => times(4, (n) => zap(from + n, 'queueing', { cause }));
    assert.doesNotMatch(text([...queue(0, 'timer'), ...queue(10, '')]), /without/);
  });
});

describe('a comparison', () => {
  it('is not made in a loop without a subject', () => {
    const cycle = (n: number, step: string) =>
      ['Reconciling', step].map((message) => zap(n * 30, message, { controller: 'widget', reconcileID: uuid(n + 1) }));
    const found = text(times(8, (n) => cycle(n, `saved with size ${n < 4 ? 1 : 2}`)));
    assert.match(found, /saved with size 2/);
    assert.doesNotMatch(found, /→|was 1/);
  });

  it('is not made of a value that says which thing is meant', () => {
    const step = (kind: string): Step => ['removed', { target: kind }];
    const found = text(loop(...repeated(4, step('ConfigMap')), ...repeated(4, step('Pod'))));
    assert.match(found, /removed target=Pod {2}×4/);
  });

  it('is not made of a value of which one cycle has several', () => {
    const step = (shelf: number): Step => ['dusted', { shelf }];
    const found = text(loop([step(1), step(2)], ...repeated(4, step(1)), ...repeated(4, step(2))));
    assert.doesNotMatch(found, /→|was 1/);
  });

  it('does not push out a failure that goes on at info level', () => {
    const cycle = (size: number): Step[] => [
      ['Fail to ask', { err: 'dashboard is down' }],
      ['saved', { size }],
    ];
    assert.match(
      rows(loop(...repeated(4, ...cycle(1)), ...repeated(4, ...cycle(2))))[1],
      /dashboard is down.*size 1→2/,
    );
  });
});

describe('the times of a row', () => {
  const cycle = (start: number, length: number) => {
    const context = { controller: 'widget', namespace: 'demo', name: 'alpha', reconcileID: uuid(start + 1) };
    return [zap(start, 'Reconciling', context), zap(start + length, 'Reconcile successful', context)];
  };

  it('run until its last record', () => {
    assert.match(text(times(4, (n) => cycle(n * 30, 3))), /every 30s until 10:01:33/);
  });

  it('have no pause while a cycle is at work', () => {
    const log = (length: number) => [
      ...times(8, (n) => cycle(n * 5, 1)),
      ...cycle(40, length),
      ...times(8, (n) => cycle(70 + n * 5, 1)),
    ];
    assert.doesNotMatch(text(log(29)), /paused/);
    assert.match(text(log(1)), /paused 29s at 10:00:41/);
  });

  it('begin after the wait of a scheduler pass, and stay in order', () => {
    const pass = (seconds: number, message: string) =>
      zap(seconds, message, { logger: 'scheduler', schedulingCycle: 1 });
    const found = rows([
      pass(0, 'Scheduling cycle starts'),
      pass(0, 'Waiting for heads'),
      zap(20, 'something else'),
      pass(40, 'Obtained heads'),
      pass(40, 'Scheduling cycle complete'),
    ]);
    assert.deepEqual(
      found.map((row) => row.split('  ', 2).join(' ')),
      ['10:00:20 L3', '10:00:40 L4'],
    );
    assert.match(found[1], /scheduler pass/);
  });
});

describe('a start-up', () => {
  const cues = (seconds: number) =>
    ['Starting cache', 'Loading rules', 'Registering hooks', 'Listening here', 'Serving metrics'].map((cue, n) =>
      klog(seconds, cue, 'I', `main.go:${n + 1}`),
    );

  it('is a set-up after an election, and has no label elsewhere in a process that has been at work', () => {
    assert.match(text(cues(0)), /×5 start-up lines/);
    const work = loop(...repeated(12, 'checked'));
    assert.match(text([...work, klog(600, 'successfully acquired lease demo/lock'), ...cues(600)]), /×6 set-up lines/);
    assert.match(text([...work, ...cues(600)]), /Starting cache; \+4 more {2}5 records/);
  });

  it('does not count the ordinary work that begins beside it', () => {
    const work = (seconds: number) => klog(seconds, 'Looked at an item', 'I', 'work.go:9');
    const found = text([...cues(0), ...times(120, () => work(1)), work(300)]);
    assert.match(found, /×5 start-up lines.*\n.*Looked at an item {2}×121/);
  });
});

describe('what a row keeps in sight', () => {
  it('is a transition in the middle of a long line', () => {
    const line = `Status of the thing that this operator looks after day and night was seen: Degraded changed from True to False (${'because of this and that, '.repeat(6)})`;
    assert.match(text([klog(0, line)]), /Degraded changed from True to False/);
  });

  it('is a transition among the many lines of a moment', () => {
    const steps = ['opened book', 'Noted sync status: Behind -> Level', 'read page', 'turned leaf', 'closed cover'];
    assert.match(text(loop(steps)), /Behind -> Level/);
  });

  it('is the action with which a long warning begins', () => {
    const reasons = 'the setting is stale (true) or the mask is not applied (false), '.repeat(3);
    assert.match(
      text([klog(0, `Deleting helper pod helper-1 since one of these is so: ${reasons}`, 'W')]),
      /warning: Deleting helper pod/,
    );
  });

  it('is no broken JSON', () => {
    const rest = { address: '10.0.0.1', ports: { client: 'one', dashboard: 'two' } };
    const step = (status: object): Step => ['saved', { result: { ...status, ...rest } }];
    const [, row] = rows(loop(...repeated(4, step({})), ...repeated(4, step({ mood: 'calm', workers: 1 }))));
    assert.match(row, /mood: calm, workers: 1/);
  });

  it('is its head only once, though its records fill several pages', () => {
    const view = analyse(times(3500, (n) => klog(n, 'tick'))).whole();
    const lines = [...new CondensedRows(view.shownRows, 'all').allLines([])];
    assert.deepEqual(
      ['row', 'record'].map((role) => lines.filter((line) => line.role === role).length),
      [1, 3500],
    );
  });
});
