import assert from 'node:assert/strict';
import { overviewOf } from '../../src/core/present/overview';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ObjectIndex } from '../../src/core/present/object-index';
import { Tree } from '../../src/core/present/tree';
import { childrenAt } from '../../src/core/present/tree-node';
import { analyse, recordsOf, rowsOf, summaryOf } from '../support/analyse';

const logs = join(__dirname, '..', '..', '..', 'shared', 'logs');
const read = (name: string) => readFileSync(join(logs, name), 'utf8');

describe('the known facts of real logs', () => {
  before(function () {
    if (!existsSync(logs)) this.skip();
  });

  it('tf-operator', () => {
    const views = analyse(read('first/tf-operator.log'));
    const { cycles, runs, objects, findings } = summaryOf(views);
    assert.equal(cycles, 242);
    assert.ok(runs >= 20 && runs <= 26);
    assert.ok(overviewOf(views.whole()).length + rowsOf(views).length <= 60);
    assert.deepEqual(
      objects.map((job) => [job.kind, job.state, job.cycles, job.replicas.length, job.pods.length]),
      [
        ['TFJob', 'running', 146, 4, 5],
        ['TFJob', 'running', 96, 4, 3],
      ],
    );
    assert.deepEqual(
      objects[0].pods.filter(({ state }) => state === 'running').map(({ replicaType }) => replicaType),
      ['chief', 'ps'],
    );
    const ofKind = (kind: string) => findings.filter((finding) => finding.kind === kind);
    assert.deepEqual(
      ofKind('pod-recreated').map(({ time }) => time),
      Array(3).fill('2019-09-25T18:25:19Z'),
    );
    assert.ok(
      ofKind('replica-shortfall').some(({ object, line }) => object === 'kubeflow/pets-train-dist' && line > 1625),
    );
    assert.deepEqual(
      ofKind('conflict').map(({ line, severity }) => [line, severity]),
      [[1658, 'info']],
    );
    assert.deepEqual(
      findings.filter(({ kind, severity }) => kind === 'hot-loop' || severity === 'error'),
      [],
    );
    const tree = childrenAt(
      new Tree(views.whole(), new ObjectIndex(views.analysis, views.summary.findings)).root(),
      [],
    );
    assert.deepEqual([tree[0].label, tree[0].description], ['Over', '6 findings']);
    assert.match(tree[1].description, /^only Chief and PS still running/);
  });

  it('Kueue', () => {
    const text = read('first/kueue.log');
    const { cycles, objects, levels, findings } = summaryOf(analyse(text));
    assert.deepEqual([cycles, objects.filter(({ kind }) => kind === 'TrainJob').length, levels.error], [327, 14, 25]);
    assert.match(rowsOf(analyse(text.split('\n').slice(0, 159))).join('\n'), /^.* 11 TrainJobs .*×159 .*$/);
    const countsByCause = (kind: string) => {
      const sums = new Map<number, number>();
      for (const { group, count } of findings.filter((finding) => finding.kind === kind))
        sums.set(group, (sums.get(group) ?? 0) + count);
      return [...sums.values()].sort((a, b) => b - a);
    };
    assert.deepEqual([countsByCause('error'), countsByCause('conflict')], [[19, 5, 1], [9]]);
  });

  it('a pasted Paddle log', () => {
    const views = analyse(read('first/paddle-issue.txt'));
    assert.deepEqual(
      rowsOf(views).flatMap((row) => row.match(/\d+ (?:records|of its records)/g) ?? []),
      ['5 of its records', '11 records'],
    );
    assert.deepEqual(
      summaryOf(views)
        .findings.filter(({ kind }) => kind === 'hot-loop')
        .map(({ count }) => count),
      [11],
    );
  });

  it('kube-controller-manager', () => {
    const { objects, findings } = summaryOf(analyse(read('first/kube-controller-manager.log')));
    const jobs = objects.filter(({ kind }) => kind === 'Job');
    assert.deepEqual(
      jobs.map(({ namespace, cycles, pods, state }) => [namespace, cycles, pods.length, state]),
      [
        ['vision', 5, 3, 'succeeded'],
        ['speech', 10, 3, 'failed'],
        ['capped', 6, 1, 'unknown'],
      ],
    );
    assert.deepEqual(
      jobs.map((job) =>
        findings.filter(({ object }) => object === `${job.namespace}/${job.name}`).map(({ kind }) => kind),
      ),
      [[], ['job-failed'], ['error']],
    );
  });

  for (const [name, cycles] of Object.entries({
    'argo-logrustext-1': 365,
    'kubevirt-json-timestamps-1': 130,
    'kueue-zapconsole-1': 1185 + 12,
    'kcm-klog-mustgather-1': 1480,
  })) {
    it(`${name} has ${cycles} cycles`, () =>
      assert.equal(summaryOf(analyse(read(`field/${name}.log`))).cycles, cycles));
  }

  it('each closing error of the Machine API is in a cycle with earlier lines of its object', () => {
    const records = recordsOf(analyse(read('field/openshift-machineapi-klog-mustgather-1.log')));
    const errors = records.filter(({ message }) => message === 'Reconciler error');
    assert.equal(errors.length, 249);
    for (const error of errors)
      assert.ok(
        records.some(
          ({ cycle, line, object }) => cycle === error.cycle && line < error.line && object === error.object,
        ),
        `line ${error.line}`,
      );
  });

  it('a KubeRay log of three messages has three rows', () => {
    assert.equal(rowsOf(analyse(read('field/kuberay-zapconsole-3.log'))).length, 3);
  });
});
