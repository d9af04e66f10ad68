import assert from 'node:assert/strict';
import { analyse, recordsOf, rowsOf, summaryOf } from '../support/analyse';
import { event, iso, klog, times, uuid, zap } from '../support/lines';

/** Each record's cycle as a letter, with a dot for none. */
const cyclesOf = (lines: string[]) =>
  recordsOf(analyse(lines))
    .map(({ cycle }) => (cycle === null ? '.' : String.fromCharCode(97 + cycle)))
    .join('');
const lastSubject = (lines: string[]) => {
  const { kind, object } = recordsOf(analyse(lines)).at(-1)!;
  return object && `${kind} ${object}`;
};
const textOf = (lines: string[]) => rowsOf(analyse(lines)).join('\n');
const about = (name: string) => ({ widget: `demo/${name}` });
const start = (seconds: number, name: string, fields = {}) =>
  zap(seconds, 'Reconciling Widget', { ...about(name), ...fields });
const end = (seconds: number, name: string) => zap(seconds, 'Finished reconciling', about(name));

describe('a name that several things have', () => {
  const known = event(0, 'Deployment', 'shop-api', 'Normal', 'Scaled', 'scaled');
  const failing = (error: string) => [known, zap(1, 'stuck', { error }, 'error')];

  for (const error of [
    'cannot sync PodDisruptionBudget demo/shop-api',
    'the shop-api route has no host',
    'configmap "shop-api" not found',
    'gears.example.com "shop-api" is invalid',
    'nothing runs in namespace "shop-api"',
    'user system:serviceaccount:shop-api:robot may not',
  ])
    it(`is not the Deployment's in: ${error}`, () => assert.equal(lastSubject(failing(error)), null));

  for (const error of ['deployments.apps "shop-api" is invalid', 'no room for demo/shop-api today'])
    it(`is the Deployment's in: ${error}`, () => assert.equal(lastSubject(failing(error)), 'Deployment demo/shop-api'));

  it('goes to the one whose kind stands beside it', () => {
    const service = event(0, 'Service', 'shop-api', 'Normal', 'Made', 'made');
    assert.equal(lastSubject([service, ...failing('service "shop-api" has no port')]), 'Service demo/shop-api');
  });

  it("has its controller's kind in a cycle, though a child of that name is logged there", () => {
    const cycle = { logger: 'gearset', namespace: 'demo', name: 'alpha', reconcileID: uuid(1) };
    const lines = [
      event(0, 'GearSet', 'alpha', 'Normal', 'Made', 'made'),
      zap(1, 'Reconcile GearSet', cycle),
      zap(1, 'looked up', { ...cycle, statefulset: { name: 'alpha', namespace: 'demo' } }),
    ];
    assert.equal(lastSubject(lines), 'GearSet demo/alpha');
  });

  it('has the kind of the key that its controller is named after', () => {
    const lines = [
      event(0, 'Gear', 'alpha', 'Normal', 'Made', 'made'),
      zap(1, 'watching', { controller: 'acme-gear-source', gearSource: 'alpha' }),
    ];
    assert.equal(lastSubject(lines), 'GearSource alpha');
  });
});

describe('a record is not about', () => {
  it('the host that wrote it', () => {
    const node = event(0, 'Node', 'rack-7', 'Normal', 'Ready', 'ready');
    assert.equal(lastSubject([node, zap(1, 'Disk moved to rack-7', { node: 'rack-7', nodeID: 'rack-7' })]), null);
  });

  it('a word of its message, when its own key is empty', () => {
    const processing = (workflow: string) => zap(0, 'Processing workflow', { namespace: 'demo', workflow });
    assert.equal(lastSubject([processing('alpha-1'), zap(60, 'Copied from alpha-1', { workflow: '' })]), null);
  });

  it('an object that is named like a kind in its message', () => {
    assert.equal(lastSubject([zap(0, 'hello', about('pod')), zap(60, 'Created pod: x')]), null);
  });

  it('a pod, when its own key has the same name', () => {
    assert.equal(lastSubject([zap(0, 'Created pod: solo (solo)', { workflow: 'solo' })]), 'Workflow solo');
  });

  it('a value with a slash that contradicts its namespace', () => {
    assert.equal(lastSubject([zap(0, 'priced', { namespace: 'demo', tier: 'small/cheap' })]), null);
  });
});

describe('a record that names nothing', () => {
  it('joins the one open cycle, and none of two', () => {
    const step = zap(0, 'cache is warm');
    const lines = [start(0, 'a'), step, start(0, 'b'), step, end(0, 'a'), end(0, 'b')];
    assert.equal(cyclesOf(lines), 'aab.ab');
  });

  it('joins none of two where only ends are logged', () => {
    const line = (seconds: number, body: string) => klog(seconds, `${body} logger="gear-controller"`);
    const done = (name: string) => line(2, `"Finished syncing" key="demo/${name}" elapsed="2s"`);
    const lines = [line(1, '"Made a cog" key="demo/a"'), line(1.5, '"Counted"'), done('b'), done('a')];
    assert.equal(cyclesOf(lines), 'a.ba');
  });

  it("lets neither cycle pass if it is a failure, which may be either's", () => {
    const failed = (seconds: number) => zap(seconds, 'cannot write', { error: 'disk is full' }, 'error');
    const lines = [start(0, 'a'), failed(0), end(0, 'a')];
    lines.push(start(30, 'a'), start(30, 'b'), failed(30), end(30, 'a'), end(30, 'b'));
    assert.equal(cyclesOf(lines), 'aaabc.bc');
    assert.doesNotMatch(textOf(lines), /no error this time/);
  });

  it("never joins another controller's cycle, nor does one that names the object", () => {
    const other = { logger: 'cog-controller' };
    const own = { logger: 'widget-controller' };
    const lines = [start(0, 'a', own), zap(0, 'idle', other), zap(0, 'seen', { ...other, ...about('a') })];
    assert.equal(cyclesOf([...lines, zap(0, 'done here', { ...own, ...about('a') })]), 'a..a');
  });

  it("does not end another controller's cycle", () => {
    const own = { logger: 'widget-controller' };
    const lines = [start(0, 'a', own), zap(1, 'done reconciling'), zap(20, 'stored', { ...own, ...about('a') })];
    assert.equal(cyclesOf(lines).at(-1), 'a');
  });

  it('does not go to a controller that interrupts a cycle which the log cuts off', () => {
    const other = (seconds: number) => zap(seconds, 'reconciling the budgets', { logger: 'budget-controller' });
    const own = (seconds: number) => zap(seconds, 'reconciling in namespace "demo"', { logger: 'widget-controller' });
    const lines = [zap(0, 'hello', about('demo')), own(0), other(1), own(60), other(61), zap(61, 'wrote a file')];
    assert.equal(cyclesOf(lines), '.abcd.');
  });

  it('stays in its cycle after a pause, if the cycle goes on', () => {
    const lines = [start(0, 'a'), zap(8, 'keys were made'), zap(9, 'stored', about('a'))];
    assert.equal(cyclesOf(lines), 'aaa');
  });

  it('is no step if it only ever comes after the steps that name their object', () => {
    const lines = times(2, (n) => [start(n * 30, 'a'), zap(n * 30, 'stored', about('a'))]);
    assert.equal(cyclesOf([...lines, zap(32, 'settings were read')]), 'aabb.');
  });

  it('adds nothing to how long a cycle took', () => {
    const lines = [start(0, 'a'), zap(3, 'cache is warm'), start(60, 'a'), zap(63, 'stored', about('a'))];
    const text = textOf([...lines, start(120, 'a')]).split('\n');
    assert.equal(cyclesOf(lines), 'aabb');
    assert.doesNotMatch(text[0], /took/);
    assert.match(text[1], /took 3s/);
  });
});

describe('one reconcile is one cycle', () => {
  it("though the framework's error has another id and another name for the controller", () => {
    const lines = times(2, (n) => [
      ...['reconcile enter', 'reconcile exit'].map((msg) =>
        zap(n, msg, { logger: 'wdg', wdg: 'alpha', rid: `0a1b2c3${n}` }),
      ),
      zap(
        n,
        'Reconciler error',
        { controller: 'widget', controllerKind: 'Widget', name: 'alpha', reconcileID: uuid(n + 1), error: 'no' },
        'error',
      ),
    ]);
    assert.equal(cyclesOf(lines), 'aaabbb');
    assert.equal(summaryOf(analyse(lines)).cycles, 2);
  });

  it('and holds no retries that logged no start', () => {
    const sync = (seconds: number) => start(seconds, 'a', { logger: 'widget-controller' });
    const retry = (seconds: number) => zap(seconds, 'Unhandled', { err: 'status "demo/a" failed: no route' }, 'error');
    assert.equal(cyclesOf([sync(0), retry(1), retry(2), retry(4)]), 'aa..');
    assert.equal(cyclesOf([sync(0), retry(45), retry(46)]), 'a..');
  });

  const java = (seconds: number, thread: string, message: string) =>
    `${iso(seconds).slice(0, 19).replace('T', ' ')},000 INFO  [com.acme.WidgetReconciler] (${thread}) ${message} for 'alpha'`;
  const begun = java(0, 'pool-1', 'Starting reconcile');

  it('which ends on its own thread', () => {
    assert.equal(cyclesOf([begun, java(20, 'pool-1', 'Finishing reconcile')]), 'aa');
    assert.equal(cyclesOf([begun, java(20, 'pool-2', 'Finishing reconcile')]), 'ab');
  });

  it('which does not span a pause whose lines were left out', () => {
    assert.equal(cyclesOf([begun, '[...]', java(1, 'pool-1', 'Finishing reconcile')]), 'a.a');
    assert.equal(cyclesOf([begun, '[...]', java(20, 'pool-1', 'Finishing reconcile')]), 'a.b');
  });
});
