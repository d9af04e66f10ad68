import fc from 'fast-check';
import assert from 'node:assert/strict';
import { ResumePoint } from '../../src/engine/cluster/resume-point';

describe('resuming a log', () => {
  it('admits every line once, wherever the connections break', () => {
    const step = fc.record({
      afterMs: fc.constantFrom(0, 0, 1, 400, 1000, 5000),
      stampedEarlyMs: fc.constantFrom(0, 0, 0, 3, 900),
      message: fc.constantFrom('sync', 'done'),
    });
    const property = fc.property(fc.array(step, { maxLength: 60 }), fc.array(fc.nat(30)), (steps, connections) => {
      let clock = Date.UTC(2025, 0, 1);
      const log = steps.map(({ afterMs, stampedEarlyMs, message }) => {
        const time = (clock += afterMs) - stampedEarlyMs;
        return { time, line: `${new Date(time).toISOString()} ${message}` };
      });

      const point = new ResumePoint();
      const admitted = [...connections, Infinity].flatMap((linesBeforeBreak) => {
        const since = Date.parse(point.reconnect() ?? '1970-01-01');
        const served = log.filter(({ time }) => time >= since).slice(0, linesBeforeBreak);
        return served.filter(({ line }) => point.admit(line));
      });
      assert.deepEqual(admitted, log);
    });
    fc.assert(property, { seed: 6, numRuns: 1000 });
  });

  it("reads the zone of the node's timestamps", () => {
    const point = new ResumePoint();
    point.admit('2025-01-01T09:00:05.999999999+09:00 sync');
    assert.equal(point.reconnect(), '2025-01-01T00:00:04.000Z');
  });
});
