import assert from 'node:assert/strict';
import fc from 'fast-check';
import { changeBetween, type KeyedLine, type PageEdit } from '../../src/core/present/page-change';

const plain = (text: string): KeyedLine => ({ role: 'heading', text });
const row = (key: string, text = key, ...records: string[]): KeyedLine[] => [
  { role: 'row', key, text },
  ...records.map((record): KeyedLine => ({ role: 'record', text: record })),
];
const textOf = (lines: readonly KeyedLine[]) => lines.map(({ text }) => text).join('\n');

function edited(lines: readonly KeyedLine[], edits: readonly PageEdit[]): string {
  const offset = ([line, column]: PageEdit['from']) =>
    lines.slice(0, line).reduce((sum, { text }) => sum + text.length + 1, column);
  return edits.reduceRight(
    (text, edit) => text.slice(0, offset(edit.from)) + edit.text + text.slice(offset(edit.to)),
    textOf(lines),
  );
}

describe('a changed page', () => {
  it('has only the count replaced when a count rises', () => {
    const page = (count: number) => [plain('QUIET'), ...row('a', `10:00 ×${count} checked`, 'one'), plain('')];
    assert.deepEqual(changeBetween(page(9), page(10)).edits, [{ from: [1, 5], to: [1, 8], text: ' ×10' }]);
  });

  it('keeps each row on its own line, though its neighbours read the same', () => {
    const like = (key: string) => row(key, 'the same', 'words');
    const before = [plain('QUIET'), ...like('a'), ...like('b'), plain('')];
    const after = [plain('FAILING'), plain('why'), ...like('new'), ...like('b'), ...like('c'), plain('')];
    assert.deepEqual(changeBetween(before, after).moves, [0, undefined, undefined, 4, 5, 8]);
  });

  it('adds records to the end of their row, and rows in front of the line that follows', () => {
    const before = [plain('QUIET'), ...row('a', 'a', 'one'), plain('')];
    const after = [plain('QUIET'), ...row('a', 'a', 'one', 'two'), ...row('b'), plain('')];
    assert.deepEqual(changeBetween(before, after).edits, [
      { from: [2, 3], to: [2, 3], text: '\ntwo' },
      { from: [3, 0], to: [3, 0], text: 'b\n' },
    ]);
  });

  it('becomes the new page, and no line that stays changes its row', () => {
    const words = fc.stringOf(fc.constantFrom('a', ' ', '😀', '😁'), { maxLength: 5 });
    const rows = fc.uniqueArray(fc.tuple(fc.constantFrom(...'abcdef'), words, fc.array(words, { maxLength: 3 })), {
      selector: ([key]) => key,
    });
    const page = fc
      .tuple(fc.array(words, { minLength: 1, maxLength: 3 }), rows, fc.array(words, { minLength: 1, maxLength: 3 }))
      .map(([top, body, end]) => [
        ...top.map(plain),
        ...body.flatMap(([key, text, records]) => row(key, text, ...records)),
        ...end.map(plain),
      ]);
    const property = fc.property(page, page, (before, after) => {
      const { edits, moves } = changeBetween(before, after);
      assert.equal(edited(before, edits), textOf(after));
      for (const [line, now] of moves.entries()) if (now !== undefined) assert.equal(after[now].key, before[line].key);
    });
    fc.assert(property, { seed: 20240305, numRuns: 1000 });
  });
});
