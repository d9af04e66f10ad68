import assert from 'node:assert/strict';
import { analyse, recordsOf, rowsOf, summaryOf } from '../support/analyse';
import { event, failure, iso, klog, reconcile, times, uuid, zap } from '../support/lines';

/** Each record's cycle as a letter, with a dot for none. */
const cyclesOf = (lines: string[]) =>
  recordsOf(analyse(lines))
    .map(({ cycle }) => (cycle === null ? '.' : String.fromCharCode(97 + cycle)))
    .join('');
const objectsOf = (lines: string[]) =>
  summaryOf(analyse(lines)).objects.map(({ kind, namespace, name }) => `${kind} ${namespace}/${name}`);
const about = (name: string) => ({ widget: `demo/${name}` });

describe('cycles', () => {
  it('follow ids, however they interleave', () => {
    const [a, b] = [reconcile(0, 'alpha', 'one', 'two'), reconcile(0, 'beta', 'one')];
    assert.equal(cyclesOf([a[0], b[0], a[1], zap(0, 'Caches populated'), b[1], a[2]]), 'aba.ba');
  });

  for (const key of ['rid', 'knative.dev/traceid', 'reconcile_id', 'trace_id']) {
    it(`follow the id key ${key}`, () => {
      const lines = times(3, (n) =>
        ['looking', 'acting'].map((msg) => zap(n, msg, { ...about('alpha'), [key]: uuid(n + 1) })),
      );
      assert.equal(cyclesOf(lines), 'aabbcc');
    });
  }

  it('ignore an id that is new on every line, and fold those lines', () => {
    const lines = ['pjDF5', '+bAyG', 'abcde', 'Zx9/q'].map((id, n) =>
      zap(n, 'install strategy worked', { ...about('alpha'), id }),
    );
    assert.equal(cyclesOf(lines), '....');
    assert.equal(rowsOf(analyse(lines)).length, 1);
  });

  it('keep the counters of two controllers apart', () => {
    const line = (logger: string, iteration: number) => zap(0, 'working', { logger, iteration, ...about('alpha') });
    assert.equal(
      cyclesOf([line('a-controller', 1), line('b-controller', 1), line('a-controller', 1), line('a-controller', 2)]),
      'abac',
    );
  });

  it("keep a helper's lines with the controller whose counter they carry", () => {
    const line = (logger: string) => zap(0, 'working', { logger, iteration: 4, ...about('alpha') });
    assert.equal(cyclesOf(['a-controller', 'driver', 'a-controller'].map(line)), 'aaa');
  });

  it('count afresh after a restart', () => {
    const numbered = (seconds: number) =>
      `${iso(seconds).slice(0, 19).replace('T', ' ')} INFO  Operator:88 - Reconciliation #1(timer) Widget(demo/alpha): reconciled`;
    const start = (seconds: number) => klog(seconds, 'attempting to acquire leader lease demo/lock...');
    assert.equal(cyclesOf([start(0), numbered(1), start(100), numbered(101)]), '.a.b');
  });

  it('follow start and end messages, interleaved and cut off at both ends', () => {
    const [start, work, end] = ['Starting reconciliation', 'checking', 'Finished reconciling'].map(
      (msg) => (name: string) => zap(0, msg, about(name)),
    );
    assert.equal(
      cyclesOf([
        work('a'),
        end('a'),
        start('a'),
        start('b'),
        work('a'),
        work('b'),
        end('b'),
        end('a'),
        start('a'),
        work('a'),
      ]),
      'aabcbccbdd',
    );
  });

  it('follow starts alone, and take no step for a start', () => {
    const lines = times(3, (n) =>
      ['Reconciling Widget', 'Reconciling Service', 'Reconciling Route'].map((msg) =>
        zap(n * 30, msg, { namespace: 'demo', name: 'alpha' }),
      ),
    );
    assert.equal(cyclesOf(lines), 'aaabbbccc');
    assert.deepEqual(objectsOf(lines), ['Widget demo/alpha']);
  });

  it('follow ends alone, back as far as the stated duration', () => {
    const work = (seconds: number) => klog(seconds, '"Too few gears" key="demo/alpha"');
    const end = (seconds: number) =>
      klog(seconds, '"Finished syncing" key="demo/alpha" elapsed="20ms"', 'I', 'sync.go:90');
    assert.equal(cyclesOf([work(0), work(30), end(30), work(60), end(60), end(60)]), '.aabbc');
  });

  it('take an id that only the closing error has', () => {
    const closing = (name: string, id: number) =>
      zap(1, 'Reconciler error', { namespace: 'demo', name, reconcileID: uuid(id), error: 'no' }, 'error');
    const lines = [
      klog(0, 'a-1: reconciling Widget'),
      klog(0, 'b-1: reconciling Widget'),
      klog(0, 'a-1: checking'),
      closing('b-1', 1),
      closing('a-1', 2),
      closing('a-1', 3),
    ];
    assert.equal(cyclesOf(lines), 'ababac');
  });

  it('are inferred from recurring messages, and say so', () => {
    const lines = times(4, (n) =>
      ['fetched', 'compared', 'stored'].map((msg) => zap(n * 30, msg, about('alpha'))),
    ).slice(1);
    assert.equal(cyclesOf(lines), '..aaabbbccc');
    assert.match(rowsOf(analyse(lines)).at(-1)!, /×3 inferred every 30s/);
  });

  it("give a late event to its own object, inside another's cycle", () => {
    const [start, end] = ['Reconciling Widget', 'Finished reconciling'].map(
      (msg) => (name: string) => zap(0, msg, about(name)),
    );
    const lines = [
      start('alpha'),
      end('alpha'),
      start('beta'),
      event(0, 'Widget', 'alpha', 'Normal', 'Spun', 'spun'),
      end('beta'),
    ];
    assert.equal(cyclesOf(lines), 'aabab');
    assert.equal(recordsOf(analyse(lines))[3].object, 'demo/alpha');
  });

  it('have no object in a scheduler pass, whose records keep their own', () => {
    const lines = [
      zap(0, 'Scheduling cycle starts', { schedulingCycle: 1 }),
      zap(0, 'Trying', { schedulingCycle: 1, workload: 'demo/w' }),
    ];
    assert.deepEqual(
      recordsOf(analyse(lines)).map(({ object, cycle }) => [object, cycle]),
      [
        [null, 0],
        ['demo/w', 0],
      ],
    );
  });
});

describe('objects', () => {
  it("are one across all of controller-runtime's field eras", () => {
    const eras = [
      { controller: 'widget', request: 'demo/alpha' },
      { controller: 'widget', name: 'alpha', namespace: 'demo' },
      { reconcilerKind: 'Widget', name: 'alpha', namespace: 'demo' },
      { 'reconciler kind': 'Widget', name: 'alpha', namespace: 'demo' },
      { widget: { name: 'alpha', namespace: 'demo' } },
      { 'Request.Namespace': 'demo', 'Request.Name': 'alpha' },
      { NamespacedName: { Name: 'alpha', Namespace: 'demo' } },
    ];
    const lines = eras.map((fields) => zap(0, 'hello', fields));
    assert.deepEqual(objectsOf(lines), ['Widget demo/alpha']);
    assert.ok(recordsOf(analyse(lines)).every(({ object }) => object === 'demo/alpha'));
  });

  it('are found under keys of several words', () => {
    const fields = [
      { 'storage-location': 'demo/a' },
      { 'cluster-name': 'demo/b' },
      { gearName: 'c', gearNamespace: 'demo' },
    ];
    assert.deepEqual(objectsOf(fields.map((each) => zap(0, 'hello', each))), [
      'StorageLocation demo/a',
      'Cluster demo/b',
      'Gear demo/c',
    ]);
  });

  it('take the first of two equal keys', () => {
    assert.deepEqual(objectsOf([reconcile(0, 'alpha')[0].replace(/}$/, ',"name":"child","namespace":"other"}')]), [
      'Widget demo/alpha',
    ]);
  });

  it('stay apart across namespaces and kinds', () => {
    const lines = [
      event(0, 'Widget', 'x', 'Normal', 'A', 'a'),
      event(0, 'Service', 'x', 'Normal', 'A', 'a'),
      zap(0, 'b', { widget: 'other/x' }),
    ];
    assert.deepEqual(objectsOf(lines), ['Widget demo/x', 'Service demo/x', 'Widget other/x']);
  });

  it('are not made of paths, versions and platforms', () => {
    assert.deepEqual(
      objectsOf([
        zap(0, 'Go OS/Arch: linux/amd64', { path: 'etc/config', apiVersion: 'apps/v1', image: 'library/nginx' }),
      ]),
      [],
    );
  });

  it('show both lives when created again with a new UID', () => {
    const lines = [
      event(0, 'Job', 'x', 'Normal', 'Completed', 'Job completed', 'u-1'),
      event(9, 'Job', 'x', 'Normal', 'SuccessfulCreate', 'Created pod: x-b2c4d', 'u-2'),
    ];
    const [job] = summaryOf(analyse(lines)).objects;
    assert.deepEqual(job.lives, [
      { uid: 'u-1', line: 1, state: 'succeeded' },
      { uid: 'u-2', line: 2, state: 'unknown' },
    ]);
  });

  it('have no state that the log does not show', () => {
    assert.equal(summaryOf(analyse(reconcile(0, 'alpha', failure('no')))).objects[0].state, 'unknown');
  });
});
