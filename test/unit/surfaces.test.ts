import assert from 'node:assert/strict';
import { ELSEWHERE } from '../../src/cli/outputs';
import { LogViews } from '../../src/core/present/log-views';
import { overviewOf } from '../../src/core/present/overview';
import { analyse } from '../support/analyse';
import { steady, times } from '../support/lines';
import { PLAIN_VIEW, queriesOf } from '../support/queries';

describe('what the overview has no room for', () => {
  const views = new LogViews(
    analyse(steady(0, 3, 1)).analysis.log,
    times(5, (n) => `remark ${n}`),
  );
  const textOf = (lines: readonly { text: string }[]) => lines.map(({ text }) => text).join('\n');

  it('is behind a flag on the command line', () => {
    assert.match(textOf(overviewOf(views.whole(), ELSEWHERE)), /3 more notes, with --findings/);
  });

  it('is on the page in the editor, which names no flag', async () => {
    const page = textOf((await queriesOf(views).page(PLAIN_VIEW, 0, false)).lines);
    assert.match(page, /3 more notes, at the end of this page.*remark 1\nNote: remark 2\nNote: remark 3$/s);
    assert.doesNotMatch(page, /--findings/);
  });
});
