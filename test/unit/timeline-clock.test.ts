import assert from 'node:assert/strict';
import { TimeScale } from '../../src/timeline/time-scale';
import { analyse } from '../support/analyse';
import { zap } from '../support/lines';
import { PLAIN_VIEW, queriesOf } from '../support/queries';

describe("the timeline's clock", () => {
  const { TZ } = process.env;
  before(() => void (process.env.TZ = 'America/New_York'));
  after(() => void (TZ === undefined ? delete process.env.TZ : (process.env.TZ = TZ)));

  it('changes with the local clocks, as the rows do', async () => {
    const queries = queriesOf(analyse([zap(0, 'before'), zap(7 * 86_400, 'after')]));
    const { range, offsets } = await queries.timeline(
      { ...PLAIN_VIEW, zone: 'local' },
      { slices: 9, firstLane: 0, laneCount: 1 },
    );
    assert.equal(offsets[1].from, Date.UTC(2024, 2, 10, 7));
    const scale = new TimeScale(range, 1000, offsets);
    assert.equal(scale.format(range), 'Mar 5 05:00:00 to Mar 12 06:00:00.001');
    assert.equal(scale.ticks().find(({ label }) => label === 'Mar 11')?.time, Date.UTC(2024, 2, 11, 4));
  });
});
