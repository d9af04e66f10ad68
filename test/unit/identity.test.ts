import assert from 'node:assert/strict';
import { analyse, recordsOf, rowsOf, summaryOf } from '../support/analyse';
import { klog, times, uuid, zap } from '../support/lines';

const objectsOf = (lines: string[]) =>
  summaryOf(analyse(lines)).objects.map(
    ({ kind, group, namespace, name }) => `${kind}${group ? `.${group}` : ''} ${namespace}/${name}`,
  );

describe('API groups', () => {
  const named = { namespace: 'demo', name: 'alpha' };
  const spellings: Record<string, (group: string) => object> = {
    controllerGroup: (group) => ({ controller: 'queue', controllerGroup: group, controllerKind: 'Queue', ...named }),
    'reconciler group': (group) => ({ 'reconciler group': group, 'reconciler kind': 'Queue', ...named }),
    gvk: (group) => ({ gvk: `${group}/v1beta1, Kind=Queue`, ...named }),
    apiVersion: (group) => ({ apiVersion: `${group}/v1`, kind: 'Queue', ...named }),
    'a reference': (group) => ({ object: { kind: 'Queue', apiVersion: `${group}/v2`, ...named } }),
    'a Go type': (group) => ({ 'knative.dev/kind': `${group}.Queue`, 'knative.dev/key': 'demo/alpha' }),
    'a kube-rs reference': (group) => ({ 'object.ref': `Queue.v1.${group}/alpha.demo` }),
  };
  const inTurn = (fields: (group: string) => object) =>
    times(6, (n) => zap(n * 10, 'Reconciling', { ...fields(n % 2 ? 'b.io' : 'a.io'), reconcileID: uuid(n + 1) }));

  for (const [spelling, fields] of Object.entries(spellings)) {
    it(`part two objects, given as ${spelling}`, () => {
      assert.deepEqual(objectsOf(inTurn(fields)), ['Queue.a.io demo/alpha', 'Queue.b.io demo/alpha']);
      assert.deepEqual(
        summaryOf(analyse(inTurn(fields))).objects.map(({ cycles }) => cycles),
        [3, 3],
      );
    });
  }

  it('are shown only where they tell objects apart', () => {
    const lines = inTurn(spellings.controllerGroup);
    assert.match(rowsOf(analyse(lines)).join('\n'), /Queue\.a\.io alpha[^]*Queue\.b\.io alpha/);
    assert.doesNotMatch(rowsOf(analyse(lines.slice(0, 1))).join('\n'), /a\.io/);
  });

  it('are not parted by a version, or by a record that gives none', () => {
    const lines = [{}, { apiVersion: 'a.io/v1' }, { apiVersion: 'a.io/v2' }, { apiVersion: 'v1' }].map((fields) =>
      zap(0, 'looked', { kind: 'Queue', ...named, ...fields }),
    );
    assert.deepEqual(objectsOf(lines), ['Queue.a.io demo/alpha']);
  });

  it('give an event to the object of its own group', () => {
    const reference = 'Kind:"Queue", Namespace:"demo", Name:"alpha", UID:"u", APIVersion:"a.io/v1", FieldPath:""';
    const event = klog(51, `Event(v1.ObjectReference{${reference}}): type: 'Normal' reason: 'Seen' it`);
    assert.equal(recordsOf(analyse([...inTurn(spellings.controllerGroup), event])).at(-1)?.group, 'a.io');
  });

  it('are not carried over to a like object whose name is in its group', () => {
    const lines = ['db-1', 'db-2'].map((name) =>
      zap(0, 'looked', { kind: 'Queue', apiVersion: `${name}.io/v1`, namespace: 'demo', name }),
    );
    assert.deepEqual(objectsOf(lines), ['Queue.db-1.io demo/db-1', 'Queue.db-2.io demo/db-2']);
  });
});

describe('the object of a record', () => {
  const objectOf = (fields: object, message = 'looked') => recordsOf(analyse([zap(0, message, fields)]))[0].object;

  const ties: [expected: string, fields: Record<string, string>][] = [
    ['demo/alpha', { widget: 'demo/alpha', pod: 'demo/p', secret: 'demo/s' }],
    ['demo/alpha', { deployment: 'demo/alpha', replicaSet: 'demo/r', pod: 'demo/p' }],
    ['demo/alpha', { pod: 'demo/alpha', pvc: 'demo/data' }],
    ['demo/alpha', { key: 'demo/alpha', gadget: 'demo/g' }],
    ['demo/alpha', { widget: 'demo/alpha', gadget: 'demo/g', controller: 'widget' }],
    ['demo/alpha', { widget: 'demo/alpha', name: 'child', namespace: 'demo' }],
    ['demo/alpha', { gadget: 'demo/alpha', widget: 'demo/w' }],
    ['demo/alpha', { name: 'alpha', Name: 'beta', namespace: 'demo', ns: 'other' }],
  ];
  for (const [expected, fields] of ties) {
    it(`is the same for ${Object.keys(fields).join(', ')} in any order`, () => {
      const entries = Object.entries(fields);
      for (const order of [entries, entries.toReversed()])
        for (let turn = 0; turn < order.length; turn++)
          assert.equal(objectOf(Object.fromEntries([...order.slice(turn), ...order.slice(0, turn)])), expected);
    });
  }

  it('is the first among equal keys', () => {
    assert.deepEqual(objectsOf([klog(0, '"looked" widget="demo/zeta" widget="demo/alpha"')]), ['Widget demo/zeta']);
  });

  it('is not any value with a slash', () => {
    const values = {
      helmChart: 'stable/nginx',
      model: 'acme/tiny',
      home: 'Asia/Tokyo',
      healthy: '2/3',
      listener: 'tcp/443',
      body: 'application/json',
      base: 'library/debian:12',
      resource: 'pods/status',
      webhook: '/validate-widget',
    };
    for (const [key, value] of Object.entries(values)) assert.equal(objectOf({ [key]: value }), null, key);
  });

  it('is under a doubtful key where the log vouches for it', () => {
    assert.equal(objectOf({ model: 'demo/alpha', logger: 'controllers.Model' }), 'demo/alpha');
    assert.equal(objectOf({ resource: { name: 'alpha', namespace: 'demo' } }), 'demo/alpha');
    const lines = [zap(0, 'Started syncing topic', { topic: 'demo/alpha' }), zap(9, 'grew', { topic: 'demo/alpha' })];
    assert.equal(recordsOf(analyse(lines))[1].object, 'demo/alpha');
  });

  it('is not the node that an agent runs on', () => {
    const lines = [zap(0, 'Updated Node demo/big-1'), zap(1, 'No backup found', { node: 'big-1' })];
    assert.deepEqual(
      recordsOf(analyse(lines)).map(({ object }) => object),
      ['demo/big-1', null],
    );
  });

  for (const blank of ['<hidden>', '[REDACTED]', 'REDACTED', '*****', 'XXXX', '${TEAM}']) {
    it(`may have ${blank} in its name`, () => {
      const key = `${blank}/${blank}-db`;
      assert.equal(objectOf({ widget: key }), key);
      assert.equal(objectOf({}, `Reconciling Widget ${key}`), key);
    });
  }

  it('is the same whether or not a like record came before', () => {
    const line = (name: string) =>
      zap(0, 'looked', { widget: `demo/${name}`, gadget: 'demo/big-1', pod: `demo/${name}-0` });
    const names = ['a-1', 'big-1-x', 'big-1', 'a-very-long-name-2'];
    assert.deepEqual(
      recordsOf(analyse(names.map(line))).map(({ kind, object }) => [kind, object]),
      names.map((name) => recordsOf(analyse([line(name)])).map(({ kind, object }) => [kind, object])[0]),
    );
  });
});

describe('a line between two workers', () => {
  const ownerOf = (body: string, level = 'I', [first, second] = ['demo/web', 'demo/db']) => {
    const cycles = (at: number, ...between: string[]) => [
      ...[first, second].map((key) => klog(at, `Started syncing Widget "${key}"`)),
      ...between,
      ...[first, second].map((key) => klog(at + 0.1, `Finished syncing Widget "${key}" (100ms)`)),
    ];
    return recordsOf(analyse([...cycles(0), ...cycles(30, klog(30, body, level))]))[6].object;
  };

  it('goes to the object whose child it names', () => {
    for (const body of [
      'Deleting pod demo/web-2',
      'scaled web-headless down',
      '"Made it" service="demo/redis-web"',
      '"Waiting" podName="web-0"',
      '"Adopted" owner="demo/web"',
    ])
      assert.equal(ownerOf(body), 'demo/web', body);
  });

  it('goes to the longest name that fits', () => {
    assert.equal(ownerOf('Deleting pod demo/web-admin-0', 'I', ['demo/web-admin', 'demo/web']), 'demo/web-admin');
  });

  it('stays with an object that the open cycle cannot own', () => {
    assert.equal(ownerOf('Deleting pod other/db-0'), 'other/db-0');
    assert.equal(ownerOf('Forgot Widget demo/cache'), 'demo/cache');
    assert.equal(ownerOf('"Too few pods" controller="demo/cache"'), 'demo/cache');
  });

  it('goes to neither if it is a failure that names nothing', () => {
    assert.equal(ownerOf('the disk is full', 'E'), null);
  });
});

describe('what is no cycle', () => {
  const cycleCount = (lines: string[]) => summaryOf(analyse(lines)).cycles;
  const terms = (fields: (id: string) => object, seconds = 1) =>
    times(4, (n) => ['opened', 'closed'].map((msg, step) => zap(n * 7200 + step * seconds, msg, fields(uuid(n + 1)))));
  const idsOf = (lines: string[]) => {
    const { cycles, inferredCycles } = summaryOf(analyse(lines));
    return cycles - inferredCycles;
  };

  it('a term of leadership', () => {
    assert.equal(cycleCount(terms((id) => ({ lease: 'demo/lock', id }))), 0);
  });

  it('an id that outlasts reconciles', () => {
    assert.equal(idsOf(terms((id) => ({ widget: 'demo/alpha', id }))), 4);
    assert.equal(idsOf(terms((id) => ({ widget: 'demo/alpha', id }), 3000)), 0);
    assert.equal(idsOf(terms((id) => ({ widget: 'demo/alpha', connectionID: id }))), 0);
  });

  it('one line for each item of a list', () => {
    const line = (msg: string, n: number) => zap(n / 100, msg, { widget: 'demo/alpha', shard: `shard-${n}` });
    assert.equal(cycleCount(times(6, (n) => [line('weighed', n), line('ranked', n)])), 0);
  });
});
