import assert from 'node:assert/strict';
import { dump } from 'js-yaml';
import { stampIn } from '../../src/core/bundle/collection-time';
import { contentOf } from '../../src/core/bundle/contents';
import { stemOf } from '../../src/core/bundle/layouts';
import { type Files, jsonOf, listOf, loopfold, pod, printed, unready, warning } from '../support/bundles';
import { failure, iso, klog, reconcile, text, times } from '../support/lines';
import { scratchFolder } from '../support/scratch';

const section = (name: string, lines: string[]) =>
  `==== START logs for container app of pod demo/${name} ====\n${text(lines)}==== END logs for container app of pod demo/${name} ====\n`;
const pulling = unready({ state: { waiting: { reason: 'ImagePullBackOff' } } });
const broken = times(20, (n) => reconcile(n * 30, 'alpha', failure('the ledger is locked')));

describe("a collector's layout", () => {
  const { pathOf, write } = scratchFolder();
  const folderOf = (files: Files) => {
    for (const [name, content] of Object.entries(files)) write(name, content);
    return pathOf();
  };

  describe('of a node, which has no status', () => {
    const run = (name: string, number: number, lines: [number, string][], node = 'oven'): Files => ({
      [`${node}/pods/demo_${name}_${'a1'.repeat(16)}/app/${number}.log`]: lines.map(
        ([seconds, line]) => `${iso(seconds).replace('Z', '.5Z')} stderr F ${line}`,
      ),
    });
    const ticks = (from: number) =>
      times(10, (n) => [[from + n * 30, klog(from + n * 30, 'tick')]]) as [number, string][];
    const kubelet = (body: string): Files => ({
      'oven/kubelet.log': times(
        20,
        (n) => `Mar 05 ${iso(n * 30).slice(11, 19)} oven kubelet[7]: ${klog(n * 30, body, 'E')}`,
      ),
    });
    const others = Object.assign({}, ...times(8, (n) => run(`waiter-${n}`, 0, ticks(300))));
    const overview = (files: Files) => printed([folderOf({ ...others, ...files })]);
    const NO_SOUP = 'Error: no recipe named soup';

    it('shows a crash loop in runs that end alike', () => {
      const files = { ...run('cook-0', 4, [[300, NO_SOUP]]), ...run('cook-0', 5, [[500, NO_SOUP]]) };
      assert.match(
        overview(files),
        /^FAILING {2}cook: crash loop; last said: Error: no recipe named soup\n[^]*5 restarts/,
      );
    });

    it('shows a restart that is over in a run that goes on', () => {
      const files = { ...run('cook-0', 4, [[0, NO_SOUP]]), ...run('cook-0', 5, ticks(300)) };
      assert.match(overview(files), /^QUIET[^]*Over\n {2}restarted; last said: Error: no recipe/);
    });

    it("joins the kubelet's back-off to what the container said", () => {
      const complaint = String.raw`"Error syncing pod, skipping" err="failed to \"StartContainer\" for \"app\" with CrashLoopBackOff: \"back-off 5m0s restarting failed container=app pod=cook-0_demo(u)\"" pod="demo/cook-0"`;
      const files = { ...kubelet(complaint), ...run('cook-0', 2, [[400, NO_SOUP]]) };
      assert.match(overview(files), /^FAILING {2}cook: crash loop; last said: Error: no recipe/);
    });

    it("fails on the kubelet's failed pulls, and not on its chatter", () => {
      const complaint = String.raw`"Error syncing pod, skipping" err="failed to \"StartContainer\" for \"app\" with ImagePullBackOff: \"Back-off pulling image soup\"" pod="demo/cook-0"`;
      assert.match(overview(kubelet(complaint)), /^FAILING.*cook-0.*pulling image/);
      assert.match(overview(kubelet('the label is too long')), /^SUSPECT.*label is too long/);
    });

    it('takes the crash of a pod that went long ago as over', () => {
      const files = run('cook-0', 0, [...ticks(-4000), [-3700, klog(-3700, 'the oven is cold', 'F')]]);
      assert.match(overview(files), /^QUIET/);
    });

    it('keeps namesakes in two clusters apart, and passes over what a rotation left', () => {
      const files = { ...run('cook-0', 0, ticks(0), 'east'), ...run('cook-0', 0, ticks(1), 'west') };
      const { components, notes } = jsonOf(
        folderOf({ ...files, [`${Object.keys(files)[0]}.20240305-100000.tmp`]: 'x' }),
      );
      assert.deepEqual(
        [components.map(({ name }: { name: string }) => name), notes],
        [['east/demo/cook-0/app', 'west/demo/cook-0/app'], ['1 file left out: 1 copy']],
      );
    });
  });

  it("gives each cluster's pod its own name and Events", () => {
    const cluster = (name: string, why: string) => ({
      [`${name}/namespaces/demo/pods/cook-0.yaml`]: dump(pod('cook-0', pulling, { uid: name })),
      [`${name}/namespaces/demo/events/a.yaml`]: dump(
        warning('Pod', 'cook-0', 'Failed', why, { metadata: { uid: name } }),
      ),
    });
    const { findings } = jsonOf(folderOf({ ...cluster('east', 'no such image'), ...cluster('west', 'not allowed') }));
    assert.match(findings[0].message, /^east\/demo\/cook-0\/app: .*no such image/);
    assert.match(findings[1].message, /^west\/demo\/cook-0\/app: .*not allowed/);
  });

  it('is read past comments and warnings, and past long lists that are not judged', () => {
    const services = listOf(
      times(900, (n) => ({ metadata: { name: `a-rather-long-name-${n}` } })),
      'ServiceList',
    );
    const stream = [
      'Warning: this flag is deprecated\n',
      listOf([], 'NodeList') + section('waiter-0', [klog(0, 'tick')]),
      services + listOf([pod('cook-0', pulling)], 'PodList'),
    ];
    assert.match(printed([write('dump.txt', stream.join(''))]), /^FAILING {2}cook: ImagePullBackOff/);
    write('snapshot/pods.json', `# Kept for a test\n\n${listOf([pod('cook-0', pulling)])}`);
    assert.match(printed([pathOf('snapshot')]), /^FAILING {2}cook: ImagePullBackOff/);
  });

  it('is cut at markers that end in spaces', () => {
    const files = { 'demo/cook-0/logs.txt': section('cook-0', broken).replaceAll('====\n', '====  \n') };
    assert.equal(jsonOf(folderOf(files)).components[0].name, 'demo/cook-0/app');
  });

  it('is refused with the name of its only file, if that cannot be parsed', () => {
    const folder = folderOf({ 'pods.json': listOf([pod('cook-0')]).slice(0, -40) });
    assert.match(loopfold([folder]).stderr, /pods\.json cannot be read/);
  });

  it('does not take a pod for gone whose log the API served', () => {
    const files = { 'demo/pods.json': listOf([pod('waiter-0')]), 'demo/cook-0/logs.txt': section('cook-0', broken) };
    assert.match(printed([folderOf(files)]), /^FAILING.*ledger is locked/);
  });

  it('takes plain text for a log where its path says so', () => {
    const paths = ['a/logs/cook-0.txt', 'a/cook-0-logs.txt', 'a/cook-0/app/log', 'a/describe/cook-0.txt'];
    assert.deepEqual(
      paths.map((path) => contentOf(path, Buffer.from('no soup\n'))),
      ['log', 'log', 'log', 'text'],
    );
  });

  it('finds a copy among many logs with one banner', () => {
    const logs = times(30, (n) => [[`${n}.log`, ['Welcome', klog(n, 'tick')]]]);
    const { components } = jsonOf(folderOf({ ...Object.fromEntries(logs), 'copy.log': logs[29][1] }));
    assert.equal(components.length, 30);
  });

  it('keeps the same few words of two loose files', () => {
    assert.equal(jsonOf(folderOf({ 'cook.log': 'no soup\n', 'waiter.log': 'no soup\n' })).components.length, 2);
  });

  it('never parses a Secret, whatever words it holds', () => {
    const secret = JSON.stringify({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'kubelet' } }, null, 2);
    assert.equal(contentOf('a.json', Buffer.from(secret)), 'secret');
  });

  it('takes a stamp with no zone as UTC', () => {
    assert.equal(stampIn('{"time": "2024-03-05T10:00:00"}'), Date.parse(iso(0)));
  });

  it('finds the stem of a name that is all numbers', () => {
    const name = `a${'-20240305'.repeat(60)}x`;
    assert.equal(stemOf(`${name}.log`), name);
  });
});
