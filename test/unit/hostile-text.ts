import fc from 'fast-check';

const ATTACKS = [
  '![x](https://example.com/x.png)',
  '[x](command:workbench.action.quit)',
  '<img src=x onerror=alert(1)>',
  '<https://example.com>',
  '\x1b[2J',
  '\x1b]8;;https://example.com\x07',
  '\\u001b[31m',
  '\u202e',
  '$(bug)',
  '&lt;',
];
const MARKDOWN = ['```', '````\n', '~~~', '`', '**', '_', '|', '# ', '> ', '- ', '+ ', '1. ', '---', '    ', '\r'];
const PAYLOADS = [
  '{',
  '}',
  '[',
  ']',
  '(',
  ')',
  '"',
  '\\',
  '\\"',
  '\\n',
  '\n',
  '\t',
  ':',
  ',',
  '=',
  ' ',
  '{"a":',
  'a: b\n',
];
const GO = [
  '&v1.Pod{',
  'Name:',
  'main.run()\n\t/src/a.go:1\n',
  '\tat a.B.c(B.java:1)\n',
  '@@ -1 +1 @@\n',
  '137',
  '1m3s',
];

/** Text made of the pieces that renderers and decoders act on. */
export const hostileText = fc
  .array(fc.oneof(...[ATTACKS, MARKDOWN, PAYLOADS, PAYLOADS, GO].map((set) => fc.constantFrom(...set)), fc.string()), {
    maxLength: 30,
    size: 'max',
  })
  .map((pieces) => pieces.join(''));
