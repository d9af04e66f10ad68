import assert from 'node:assert/strict';
import { dump } from 'js-yaml';
import { type Files, jsonOf, listOf, logPath, pod, printed, stampAt, unready, warning } from '../support/bundles';
import { failure, iso, klog, reconcile, steady, times } from '../support/lines';
import { describeWithRealLogs, realLogPath } from '../support/real-logs';
import { scratchFolder } from '../support/scratch';

const ended = (exitCode: number, seconds: number, reason = 'Error') => ({
  terminated: { exitCode, reason, finishedAt: iso(seconds) },
});
const looping = (reason?: string) =>
  unready({ restartCount: 7, state: { waiting: { reason: 'CrashLoopBackOff' } }, lastState: ended(1, 500, reason) });
const unschedulable = (since: number) => ({
  phase: 'Pending',
  containerStatuses: [],
  conditions: [
    {
      type: 'PodScheduled',
      status: 'False',
      reason: 'Unschedulable',
      message: '0/2 nodes are available: 2 Insufficient cpu.',
      lastTransitionTime: iso(since),
    },
  ],
});

describe("a bundle's verdict", () => {
  const { pathOf, write } = scratchFolder();
  /** Collected after ten minutes. */
  const bundle = (files: Files, objects: object[] = []) => {
    for (const [name, content] of Object.entries({ timestamp: stampAt(600), ...files })) write(name, content);
    if (objects.length > 0)
      write('objects.yaml', dump({ apiVersion: 'v1', items: objects, kind: 'List' }, { seqNoIndent: true }));
    return pathOf();
  };
  const verdict = (...args: Parameters<typeof bundle>) => printed([bundle(...args)]).split('\n')[0];

  it('joins a crash loop to the last thing that its container said', () => {
    const files = { [logPath('cook-0', 'previous.log')]: ['Starting', 'Error: no recipe named soup', 'Try --help'] };
    assert.match(
      verdict(files, [pod('cook-0', looping())]),
      /^FAILING {2}cook: CrashLoopBackOff, exit code 1; last said: Error: no recipe named soup/,
    );
  });

  it('says why a container ended once, and not how it is used', () => {
    const usage = ['Usage:', '  cook [flags]', ...times(20, (n) => `  --pot-${n}   fails if the pot is cold`)];
    const files = { [logPath('cook-0')]: [klog(499, 'no recipe named soup', 'F'), ...usage] };
    assert.match(verdict(files, [pod('cook-0', looping())]), /last said: no recipe named soup$/);
    const plain = { [logPath('cook-0')]: ['unknown flag: --soup', ...usage] };
    assert.match(verdict(plain), /last said: unknown flag: --soup$/);
  });

  const WITHOUT_LOGS: Record<string, [object[], RegExp]> = {
    'an OOM kill': [[pod('cook-0', looping('OOMKilled'))], /^FAILING.*OOMKilled/],
    'a failed pull, with the reason from its Event': [
      [
        pod(
          'cook-0',
          unready({ state: { waiting: { reason: 'ImagePullBackOff', message: 'Back-off pulling image "soup:2"' } } }),
        ),
        warning('Pod', 'cook-0', 'Failed', 'Failed to pull image "soup:2": manifest unknown'),
      ],
      /^FAILING.*ImagePullBackOff.*manifest unknown/,
    ],
    'why a container ended, from the end of its log in its status': [
      [
        pod(
          'cook-0',
          unready({
            state: { waiting: { reason: 'CrashLoopBackOff' } },
            lastState: {
              terminated: { exitCode: 1, message: 'alf a line\nstirring\nfailed to light the oven\nbye\n' },
            },
          }),
        ),
      ],
      /exit code 1: failed to light the oven$/,
    ],
    'a reason with an escape in it': [
      [pod('cook-0', unready({ state: { waiting: { reason: 'Odd\x1b[2J' } } }))],
      /Odd\\x1b\[2J/,
    ],
    'a pod that has long fitted no node': [[pod('cook-0', unschedulable(0))], /^FAILING.*Insufficient cpu/],
    'a rollout under way': [[pod('cook-0', unschedulable(580))], /^SUSPECT.*Unschedulable/],
    'a restart long ago': [
      [
        pod('cook-0', {
          containerStatuses: [{ name: 'app', ready: true, restartCount: 1, lastState: ended(1, -900) }],
        }),
      ],
      /^QUIET/,
    ],
    'a failed pod that a later one made up for': [
      [
        pod('step-1', { phase: 'Failed', conditions: [] }),
        pod('step-2', { phase: 'Succeeded' }, { creationTimestamp: iso(0) }),
      ],
      /^QUIET/,
    ],
    'a failed pod that none made up for': [
      [pod('step-1', { phase: 'Failed', conditions: [], reason: 'Evicted' })],
      /^FAILING.*Evicted/,
    ],
    'the Events of a pod that is gone': [
      [pod('cook-1'), warning('Pod', 'cook-0', 'BackOff', 'Back-off', { count: 90, lastTimestamp: iso(590) })],
      /^QUIET/,
    ],
    'an Event that keeps coming': [
      [
        warning('ReplicaSet', 'cook', 'FailedCreate', 'exceeded quota: kitchen', {
          count: 20,
          lastTimestamp: iso(500),
        }),
      ],
      /^FAILING.*exceeded quota/,
    ],
    'a node that is not ready': [
      [
        {
          kind: 'Node',
          metadata: { name: 'oven' },
          status: { nodeInfo: {}, conditions: [{ type: 'Ready', status: 'Unknown', message: 'No word' }] },
        },
      ],
      /^FAILING {2}Node oven: Ready is Unknown/,
    ],
  };
  for (const [what, [objects, expected]] of Object.entries(WITHOUT_LOGS))
    it(`knows ${what}, with no log line`, () => assert.match(verdict({}, objects), expected));

  it('counts an Event once, though it is stored in both API groups', () => {
    const {
      involvedObject: regarding,
      message: note,
      count,
      ...rest
    } = warning('Job', 'bake', 'Odd', 'the dough is flat', { count: 4 });
    const files = { 'events.json': listOf([{ ...rest, regarding, note, deprecatedCount: count }]) };
    const { findings } = jsonOf(bundle(files, [warning('Job', 'bake', 'Odd', note, { count })]));
    assert.deepEqual(
      findings.map((each: { count: number }) => each.count),
      [4],
    );
  });

  const failing = (count: number) =>
    times(count, (n) => reconcile(n * 30, 'alpha', failure('the ledger is locked by its owner')));
  const refusals = (from: number, count: number) =>
    times(count, (n) =>
      klog(
        from + n * 10,
        'Get "https://10.0.0.1:443/api/v1/pods": dial tcp 10.0.0.1:443: connect: connection refused',
        'E',
      ),
    );

  it('judges by the time of collection, and not by the last line', () => {
    assert.match(verdict({ [logPath('cook-0')]: refusals(0, 20) }), /^QUIET/);
    assert.match(verdict({ [logPath('cook-0')]: refusals(400, 20) }), /^FAILING/);
  });

  it("leaves a flat folder's files to their own ends", () => {
    write('a.log', failing(6));
    write('b.log', steady(7200, 3, 1));
    assert.match(printed([pathOf()]), /^FAILING/);
  });

  it('holds a ready pod to failures of its work, and not to its chatter', () => {
    const chatter = times(20, (n) => [
      klog(n * 30, 'the label is too long', 'E'),
      ...steady(n * 30, 1, 1),
      klog(n * 30, 'tick'),
    ]);
    assert.match(
      printed([bundle({ [logPath('cook-0')]: chatter }, [pod('cook-0')])]),
      /^QUIET[^]*Minor\n.*label is too long/,
    );
    assert.match(verdict({ [logPath('cook-0')]: failing(20) }), /^FAILING/);
  });

  it('holds a ready pod to an object that stays missing, and to a minute of refused writes', () => {
    const log = (step: number, body: string) => ({
      [logPath('cook-0')]: times(10, (n) => klog(600 - (9 - n) * step, body, 'E')),
    });
    assert.match(verdict(log(15, 'cannot scale: statefulsets.apps "soup" not found'), [pod('cook-0')]), /^FAILING/);
    assert.match(verdict(log(9, 'pods "soup" is forbidden: exceeded quota')), /^FAILING/);
    assert.match(verdict(log(2, 'pods "soup" is forbidden: exceeded quota')), /^SUSPECT/);
  });

  it("takes the scheduler's word only for a namespace whose pods were not collected", () => {
    const noFit = (namespace: string) => ({
      [logPath('scheduler-0')]: [
        klog(0, 'tick'),
        klog(
          590,
          `"Unable to schedule pod; no fit; waiting" pod="${namespace}/cook-0" err="0/2 nodes are available: 2 Insufficient cpu."`,
        ),
      ],
    });
    assert.match(verdict(noFit('annex'), [pod('scheduler-0')]), /^SUSPECT.*Insufficient cpu/);
    assert.match(verdict(noFit('demo')), /^QUIET/);
  });

  it('keeps the start of a long refusal', () => {
    const rules = times(12, (n) => `rule number ${n} is not kept by it`).join(', ');
    const refusal = `pods "soup" is forbidden: breaks the house policy "strict": ${rules}`;
    const files = { [logPath('cook-0')]: times(20, (n) => reconcile(n * 30, 'alpha', failure(refusal))) };
    assert.match(verdict(files), /breaks the house policy/);
  });

  it("believes a crash that is later than its pod's status", () => {
    const files = { [logPath('cook-0')]: [klog(0, 'tick'), klog(601, 'the oven is cold', 'F')] };
    const restarted = (seconds: number) =>
      pod('cook-0', {
        containerStatuses: [
          { name: 'app', ready: true, restartCount: 1, state: { running: {} }, lastState: ended(0, seconds) },
        ],
      });
    assert.match(verdict(files, [restarted(0)]), /^(?:FAILING|SUSPECT).*oven is cold/);
    assert.match(verdict(files, [restarted(601)]), /^QUIET/);
  });

  it('tells like failures at one time as one incident, and names every component of a finding', () => {
    const names = ['cook', 'waiter', 'porter', 'cashier'];
    const files = Object.fromEntries(
      names.map((name, n) => [logPath(`${name}-0`), [...refusals(60 + n, 6), klog(590, 'fine')]]),
    );
    const { incidents, findings, verdict } = jsonOf(bundle(files));
    assert.equal(verdict, 'quiet');
    assert.equal(incidents.length, 1);
    const [{ message, time, lastTime, components, ongoing }] = incidents;
    assert.deepEqual([time, lastTime, components.length, ongoing], [iso(60), iso(113), 4, false]);
    assert.match(message, /^4 components had connections refused by the API server; it was probably/);
    assert.deepEqual(findings[0].components.toSorted(), components.toSorted());
  });

  it('sees no incident in the replicas of one workload', () => {
    const files = Object.fromEntries(times(4, (n) => [[logPath(`cook-${n}`), refusals(60, 6)]]));
    assert.deepEqual(jsonOf(bundle(files)).incidents, []);
  });

  it('masks secrets in a report, from logs and from status alike', () => {
    const files = { [logPath('cook-0')]: ['Error: cannot reach postgres://cook:s3cretsauce@db/menu'] };
    const stuck = unready({
      state: { waiting: { reason: 'RunContainerError', message: 'bad flag --password=hunter2hunter2' } },
    });
    const report = printed(['--markdown', bundle(files, [pod('cook-0', looping()), pod('waiter-0', stuck)])]);
    assert.match(report, /RunContainerError/);
    assert.match(report, /cannot reach postgres/);
    assert.doesNotMatch(report, /s3cretsauce|hunter2/);
  });
});

describeWithRealLogs('real bundles', function () {
  this.timeout(180_000);
  const FACTS: Record<string, RegExp[]> = {
    'troubleshoot.tar.gz': [/^FAILING {2}velero-\S+: CrashLoopBackOff.*unknown command/],
    'harvester.zip': [/^QUIET/, /84 pods: 69 ready, 15 completed/, /exit code 255.*PEM data.*cdi-apiserver/],
    'kueue-e2e.tar.gz': [
      /^FAILING.*50-character lws name/,
      /apiserver-0\.log:349/,
      /HA Failover[^]*no log covers that time/,
    ],
    'must-gather.tar.gz': [
      /^SUSPECT/,
      /13:08:\d\d to 13:13:\d\d, over: .*refused by the API server/,
      /13:17:50 to 13:18:0\d, over: 34 components lost their lease/,
      /13:2[23]:\d\d to 13:33:\d\d, over: .*refused by the API server/,
      /Unschedulable/,
    ],
  };
  for (const [name, facts] of Object.entries(FACTS))
    it(`tell the story of ${name} on one screen`, () => {
      const overview = printed([realLogPath(`bundles/${name}`)]);
      for (const fact of facts) assert.match(overview, fact);
      assert.ok(overview.trimEnd().split('\n').length <= 25);
    });
});
