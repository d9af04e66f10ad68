import assert from 'node:assert/strict';
import { analyse, recordsOf } from '../support/analyse';
import { klog, reconcile, zap } from '../support/lines';

describe('a record as JSON', () => {
  const patterns = (...messages: string[]) =>
    recordsOf(analyse(messages.map((message, n) => klog(n, message)))).map(({ pattern }) => pattern);

  it('has its controller, kind and fields', () => {
    const [, { controller, kind, fields }] = recordsOf(
      analyse(reconcile(0, 'alpha', ['probe', { size: 3, tags: ['a'] }])),
    );
    assert.deepEqual(
      [controller, kind, fields.name, fields.size, fields.tags],
      ['widget', 'Widget', 'alpha', '3', '["a"]'],
    );
  });

  it('has null for what is unknown', () => {
    const [{ controller, kind, fields, pattern }] = recordsOf(analyse([zap(0, 'hello')]));
    assert.deepEqual([controller, kind, fields, pattern], [null, null, {}, 'hello']);
  });

  it('has the first of two equal keys', () => {
    assert.deepEqual(recordsOf(analyse([klog(0, '"probe" side="left" side="right"')]))[0].fields, { side: 'left' });
  });

  it('has <*> for the values in its pattern', () => {
    assert.deepEqual(patterns('copied 3 files to disk-1 in 2.5s'), ['copied <*> files to <*> in <*>']);
  });

  it('shares its pattern with messages that differ in a word, and with no others', () => {
    assert.deepEqual(patterns('cache of users is warm', 'cache of groups is warm', 'nothing else to do here'), [
      'cache of <*> is warm',
      'cache of <*> is warm',
      'nothing else to do here',
    ]);
  });
});
