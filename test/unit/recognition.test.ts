import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Slab } from '../../src/core/bytes/slab';
import { isKubernetesLog } from '../../src/core/meaning/recognition';
import { headPasses } from '../../src/engine/inputs/paths';
import { analyse, bytesOf, summaryOf } from '../support/analyse';
import { iso, klog, steady, times, zap } from '../support/lines';
import { ORDINARY_LOGS } from '../support/ordinary-logs';

function isTaken(lines: string[]) {
  const bytes = Uint8Array.from(bytesOf(lines));
  return isKubernetesLog(new Slab(bytes.buffer), bytes.length);
}

describe("a Kubernetes component's log", () => {
  for (const [name, lines] of Object.entries(ORDINARY_LOGS))
    it(`is not that of ${name}, which can still be read`, () => {
      assert.ok(!isTaken(lines));
      assert.ok(!summaryOf(analyse(lines)).formats.text);
    });

  const COMPONENTS = {
    'controller-runtime': steady(0, 2, 1),
    klog: times(3, (n) => klog(n, 'tick')),
    'an unknown operator with logrus': times(
      3,
      (n) => `time="${iso(n)}" level=info msg="Reconciling Loom" loom=mill/east`,
    ),
    'an unknown controller': times(3, (n) => zap(n, 'Created pod', { logger: 'loom-controller', namespace: 'mill' })),
    'a known kind': times(3, (n) => zap(n, 'RayCluster is ready')),
    'a line in a wrapper': steady(0, 2, 1).map((log) =>
      JSON.stringify({ log: `${log}\n`, stream: 'stderr', time: iso(0) }),
    ),
  };
  for (const [name, lines] of Object.entries(COMPONENTS)) it(`is told by ${name}`, () => assert.ok(isTaken(lines)));

  it('is not prose about one', () => assert.ok(!isTaken(times(9, () => 'The kubelet and controller-runtime.'))));

  it('is every real log and every case', function () {
    const shared = join(__dirname, '../../../shared');
    if (!existsSync(shared)) this.skip();
    const paths = ['cases', 'logs/first', 'logs/field', 'logs/incidents', 'logs/sweeps'].flatMap((folder) =>
      readdirSync(join(shared, folder)).map((name) => join(shared, folder, name)),
    );
    const missed = paths.filter((path) => /\.(?:log|txt)$/.test(path) && !headPasses(path, isKubernetesLog));
    assert.deepEqual(missed, []);
  });
});
