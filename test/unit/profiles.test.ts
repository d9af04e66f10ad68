import assert from 'node:assert/strict';
import { BUILT_IN_PROFILES } from '../../src/core/meaning/profiles';
import { Rulebook } from '../../src/core/meaning/profiles/rulebook';
import { profileSchema } from '../../src/core/meaning/profiles/schema';
import { loadUserProfiles, unmatchedSample } from '../../src/core/meaning/profiles/user-profiles';
import { analyse, summaryOf } from '../support/analyse';
import { event, klog, uuid, zap } from '../support/lines';

/** Each object as `Kind name state`, then its pods as `name:type:state:exit code`. */
const story = (...lines: string[]) =>
  summaryOf(analyse(lines)).objects.map(({ kind, name, state, pods, owner }) =>
    [
      kind,
      name,
      state,
      ...pods.map((pod) =>
        Object.values(pod)
          .filter((part) => part !== null)
          .join(':'),
      ),
      ...(owner ? [`of ${owner}`] : []),
    ].join(' '),
  );
const normal = (kind: string, name: string, reason: string, text: string) =>
  event(0, kind, name, 'Normal', reason, text);
const reconciled = (kind: string, name: string, id: number) =>
  zap(0, 'Reconciling', { controller: kind, controllerKind: kind, namespace: 'demo', name, reconcileID: uuid(id) });

describe('built-in profiles', () => {
  for (const loaded of BUILT_IN_PROFILES) {
    it(`${loaded.profile.name} fits the schema and its own samples`, () => {
      profileSchema.parse(loaded.profile);
      assert.equal(unmatchedSample(loaded), undefined);
    });
  }

  it('follow training-operator, whose lines often name only the job', () => {
    const lines = [
      zap(0, 'Reconciling for job bert'),
      zap(0, 'Need to create new pod: master-0', { job: 'demo.bert' }),
      zap(0, 'Controller bert created pod bert-master-0', { job: '.bert', pod: '.bert-master-0' }),
      zap(9, 'PyTorchJob=bert, ReplicaType=Master expected=1, running=1, succeeded=0, failed=0, Replicas=1'),
    ];
    assert.deepEqual(story(...lines), ['PyTorchJob bert running bert-master-0:master:running']);
    assert.deepEqual(story(...lines, zap(20, 'PyTorchJob bert is failed because 1 Master replica(s) failed.')), [
      'PyTorchJob bert failed bert-master-0:master:unknown',
    ]);
  });

  it('put a Kueue workload under its job, and do not call "finished" a success', () => {
    assert.deepEqual(
      story(
        normal('Job', 'a', 'FinishedWorkload', 'Workload is declared finished'),
        zap(0, 'Workload create event', { workload: 'demo/job-a-1f2e3', status: 'pending' }),
      ),
      ['Job a unknown', 'Workload job-a-1f2e3 pending of Job/demo/a'],
    );
  });

  it('read replica types from JobSet and LeaderWorkerSet pod names', () => {
    assert.equal(
      story(normal('JobSet', 's', 'AllJobsCompleted', 'done'), reconciled('Pod', 's-heavy-lift-0-1-b2c4d', 1))[0],
      'JobSet s succeeded s-heavy-lift-0-1-b2c4d:heavy-lift:unknown',
    );
    assert.equal(
      story(reconciled('LeaderWorkerSet', 'l', 1), reconciled('Pod', 'l-0', 2), reconciled('Pod', 'l-0-1', 3))[0],
      'LeaderWorkerSet l unknown l-0:leader:unknown l-0-1:worker:unknown',
    );
  });

  it('take no trailing -0 for a replica index without a profile that says so', () => {
    assert.deepEqual(story(reconciled('Widget', 'w', 1), reconciled('Pod', 'w-0', 2)), [
      'Widget w unknown',
      'Pod w-0 unknown',
    ]);
  });

  it('follow KubeRay', () => {
    const status = zap(0, 'updateRayJobStatus', {
      RayJob: { name: 'r', namespace: 'demo' },
      'new JobDeploymentStatus': 'Complete',
    });
    assert.deepEqual(
      story(status, normal('RayCluster', 'r-b2c4d', 'CreatedHeadPod', 'Created head Pod demo/r-b2c4d-head')),
      ['RayJob r succeeded', 'RayCluster r-b2c4d unknown r-b2c4d-head:head:unknown of RayJob/demo/r'],
    );
  });

  it('follow spark-operator', () => {
    const lines = [
      zap(0, 'SparkApplication updated', { name: 'pi', namespace: 'demo', newState: 'RUNNING' }),
      zap(0, 'Spark pod updated', { name: 'pi-driver', namespace: 'demo', oldPhase: 'Pending', newPhase: 'Running' }),
      normal(
        'SparkApplication',
        'pi',
        'SparkExecutorFailed',
        'Executor [pi-1f-exec-1] failed with ExitCode: 137, Reason: OOMKilled',
      ),
    ];
    assert.deepEqual(story(...lines), [
      'SparkApplication pi running pi-driver:driver:running pi-1f-exec-1:executor:failed:137',
    ]);
  });

  it("follow Volcano's controller", () => {
    const lines = [
      'Try to handle request <Queue: , Job: demo/v, Task:, Event:OutOfSync>',
      'Execute <SyncJob> on Job <demo/v> in <Running> by <*state.runningState>.',
      'Starting to sync up Job <demo/v>, current version 0',
      'Finished Job <demo/v> sync up, current version 0',
    ].map((body) => klog(0, body));
    assert.deepEqual([story(...lines), summaryOf(analyse(lines)).cycles], [['Job v running'], 1]);
  });

  it("follow Argo Workflows, where a node's phase is not the workflow's", () => {
    const line = (msg: string, more = {}) => zap(0, msg, { namespace: 'demo', workflow: 'w', ...more });
    assert.deepEqual(
      story(
        line('Updated phase  -> Running'),
        line('Created pod: w[0].a (w-a-12)'),
        line('node phase changed', { toPhase: 'Failed' }),
      ),
      ['Workflow w running w-a-12:unknown'],
    );
  });

  it('follow Tekton, which prints the name first', () => {
    const line = (msg: string, kind: string, name: string, id: number) =>
      zap(0, msg, {
        'knative.dev/kind': `tekton.dev.${kind}`,
        'knative.dev/key': `demo/${name}`,
        'knative.dev/traceid': uuid(id),
      });
    const lines = [
      line('Reconcile succeeded', 'PipelineRun', 'p', 1),
      line(
        'Successfully reconciled taskrun p-build/demo with status: &apis.Condition{Type:"Succeeded", Status:"False", Message:"step exited with code 1"}',
        'TaskRun',
        'p-build',
        2,
      ),
    ];
    assert.deepEqual(story(...lines), ['PipelineRun p unknown', 'TaskRun p-build failed of PipelineRun/demo/p']);
  });

  it('follow the Paddle operator', () => {
    const lines = ['1001', '1002', '1007', '1010'].map((version) =>
      zap(0, 'Reconcile', { paddlejob: 'demo/p', version, phase: 'Running' }),
    );
    assert.equal(summaryOf(analyse(lines)).runs, 1);
    assert.deepEqual(story(...lines, normal('PaddleJob', 'p', 'Created', 'created Pod p-heter-0')), [
      'PaddleJob p running p-heter-0:heter:unknown',
    ]);
  });
});

describe("users' profiles", () => {
  const sample = klog(0, 'tick demo/alpha: spinning');
  const good = {
    name: 'gears',
    states: { spinning: 'running' },
    rules: [
      {
        sample,
        message: '^tick (?<namespace>\\w+)/(?<name>\\w+): (?<status>\\w+)',
        set: { kind: 'Gear' },
        cycle: 'start',
      },
    ],
  };
  const rulebookOf = (profile: object) => new Rulebook([...loadUserProfiles([profile]).profiles, ...BUILT_IN_PROFILES]);

  it('give cycles, kinds and states', () => {
    const { cycles, objects } = summaryOf(analyse([sample, sample], { rulebook: rulebookOf(good) }));
    assert.deepEqual([cycles, objects[0].kind, objects[0].state], [2, 'Gear', 'running']);
  });

  const bad: [object, RegExp][] = [
    [{ sample, message: 'tick', cycle: 'middle' }, /rules\[0\]\.cycle/],
    [{ sample, message: '(' }, /rules\[0\]\.message/],
    [{ sample, fields: { a: '(?=b)' } }, /rules\[0\]\.fields\.a.*RE2/],
    [{ sample, message: '(?<nmae>x)' }, /"nmae" is not one of/],
    [{ sample, message: 'tock' }, /rules\[0\]\.sample/],
  ];
  for (const [rule, problem] of bad) {
    it(`name the bad field (${problem.source}) and keep the rest`, () => {
      const { profiles, problems } = loadUserProfiles([{ name: 'bad', rules: [rule] }, good]);
      assert.match(problems.join(), problem);
      assert.deepEqual(
        profiles.map(({ profile }) => profile.name),
        ['gears'],
      );
    });
  }

  it('cannot run away', () => {
    const rulebook = rulebookOf({ name: 'greedy', rules: [{ sample: klog(0, 'aaa'), message: '^(?<name>(a+)+)$' }] });
    assert.deepEqual(
      summaryOf(analyse([klog(0, `${'a'.repeat(200)}!`), klog(0, 'aa')], { rulebook })).objects.map(({ name }) => name),
      ['aa'],
    );
  });
});
