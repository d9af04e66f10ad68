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
