import assert from 'node:assert/strict';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { oneLine, printable } from '../../src/core/syntax/payloads/printable';
import { codeBlock, escapeMarkdown } from '../../src/core/present/markdown';
import { hostileText } from './hostile-text';

const markdown = new MarkdownIt({ html: true });
const SEEDED = { seed: 1, numRuns: 1000 };

describe('printable', () => {
  it('spells out what a terminal or a bidi renderer would act on', () => {
    assert.equal(printable('\x1b[2J\x9b\u202e\u2028\r'), '\\x1b[2J\\x9b\\u202e\\u2028\\r');
    assert.equal(printable('é\t日\r\n😀'), 'é\t日\n😀');
    assert.equal(oneLine('a\r\nb\nc\td\x07'), 'a⏎b⏎c d\\x07');
  });
});

describe('escapeMarkdown', () => {
  it('renders as the text itself', () => {
    fc.assert(
      fc.property(hostileText, (text) => {
        const tokens = markdown.parse(escapeMarkdown(`${text}.`), {});
        assert.deepEqual(
          tokens.map(({ type }) => type),
          ['paragraph_open', 'inline', 'paragraph_close'],
        );
        const shown = tokens[1].children!.map(({ type, content }) => (type === 'text' ? content : `<${type}>`));
        assert.equal(shown.join('').replaceAll('\u2060', ''), oneLine(`${text}.`));
      }),
      SEEDED,
    );
  });

  it('breaks up autolinks, mentions, icons and table cells', () => {
    assert.equal(
      escapeMarkdown('https://a www.b @c $(bug) #1 |'),
      'https\\://a www\\.b @&#8288;c \\$&#8288;(bug) \\#&#8288;1 \\|',
    );
  });
});

describe('codeBlock', () => {
  it('cannot be closed by its text', () => {
    fc.assert(
      fc.property(hostileText, (text) => {
        const tokens = markdown.parse(codeBlock(text, 'json'), {});
        assert.deepEqual(
          tokens.map(({ type, content }) => [type, content]),
          [['fence', `${printable(text)}\n`]],
        );
      }),
      SEEDED,
    );
  });
});
