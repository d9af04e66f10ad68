import assert from 'node:assert/strict';
import { canUpdateInPlace } from '../../src/core/present/page-change';
import { times } from '../support/lines';

const rows = (from: number, count: number, text = 'x'.repeat(100)) =>
  times(count, (n) => ({ role: 'row' as const, record: from + n, text }));

describe('a changed page', () => {
  it('is updated in place when every count rises and a few rows are added', () => {
    assert.ok(canUpdateInPlace(rows(0, 200), rows(0, 210, 'x'.repeat(102))));
  });

  it('is replaced when it shows other rows, even of the same length', () => {
    assert.ok(!canUpdateInPlace(rows(0, 200), rows(200, 200)));
  });

  it('is replaced when it is too long for the editor to compare', () => {
    assert.ok(!canUpdateInPlace(rows(0, 1000), rows(0, 1001)));
  });
});
