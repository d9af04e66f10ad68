import assert from 'node:assert/strict';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import type { Entry } from '../../src/core/syntax/entry';
import { printable } from '../../src/core/syntax/payloads/printable';
import { maskSecrets } from '../../src/core/redact/secrets';
import { findSourceLocations } from '../../src/core/syntax/payloads/source-links';
import { decodedDocument, hoverMarkdown } from '../../src/core/present/hover';
import { hostileText } from './hostile-text';

type Pairs = [string, string][];
const quote = (value: unknown) => JSON.stringify(value);

function entryOf(message: string, pairs: Pairs = [], body = ''): Entry {
  const fields = pairs.map(([key, value]) => ({ key, value }));
  return { format: 'logfmt', level: 'info', verbosity: 0, message, logger: '', caller: '', pod: '', fields, body };
}

/** Hovers the first `word` of the record written as logfmt. */
function hover(word: string, message: string, pairs: Pairs = [], body = '') {
  const line = [['msg', message], ...pairs].map(([key, value]) => `${key}=${quote(value)}`).join(' ');
  assert.ok(line.includes(word), word);
  return hoverMarkdown(entryOf(message, pairs, body), line, line.indexOf(word));
}

function shows({ markdown }: { markdown: string }, ...texts: string[]) {
  for (const text of texts) assert.ok(markdown.includes(text), `${text}\nis not in\n${markdown}`);
}

const GO_STACK = [
  'goroutine 7 [running]:',
  'runtime/debug.Stack()',
  '\t/usr/local/go/src/runtime/debug/stack.go:24 +0x65',
  'example.com/op/ctl.(*Syncer).Run(0xc000010000, {0x1, 0x2})',
  '\t/src/ctl/sync.go:88 +0x1f',
  'sigs.k8s.io/controller-runtime/pkg/internal/controller.(*Controller[...]).Start.func2',
  '\t/go/pkg/mod/sigs.k8s.io/controller-runtime@v0.19.0/pkg/internal/controller/controller.go:224',
].join('\n');

describe('hover', () => {
  it('explains scalars', () => {
    for (const time of ['1709633730.123', '1709633730123', '1709633730123456789', '1.709633730123e+09']) {
      shows(hover(time, 'tick', [['at', time]]), '2024-03-05 10:15:30.123 UTC');
    }
    shows(hover('26h', 'requeue after 26h0m3.5s.'), '1 day 2 hours 3.5 seconds (93603.5 seconds)');
    shows(hover('12.5', 'took 12.5µs'), '0.0000125 seconds');
    shows(hover('137', 'pod exited with code 137'), 'SIGKILL');
    shows(hover('143', 'ended', [['exitCode', '143']]), 'SIGTERM');
    assert.doesNotMatch(hover('137', 'listed 137 pods').markdown, /SIGKILL/);
    assert.doesNotMatch(hover('17', 'seen', [['resourceVersion', '1709633730']]).markdown, /UTC/);
  });

  it('shows events, with their text decoded', () => {
    const reference = 'Kind:"Widget", Namespace:"demo", Name:"alpha", UID:"u-1", FieldPath:""';
    const message = `Event(v1.ObjectReference{${reference}}): type: 'Warning' reason: 'Stuck' now "a \\"b\\"\\nc"`;
    shows(hover('Kind', message), 'Widget demo/alpha', '**Warning**', '**Stuck**', 'now "a "b"\nc"');
    const pairs = Object.entries({ object: 'demo/alpha', kind: 'Job', type: 'Normal', reason: 'Done', note: 'all up' });
    shows(hover('occurred', 'Event occurred', pairs), 'Job demo/alpha', '**Done**', 'all up');
  });

  it('decodes a patch three escapes deep', () => {
    const patch = quote([{ op: 'add', value: quote({ config: quote({ depth: 3, note: 'a "b"' }) }) }]);
    const result = hover('add', 'patching', [['patch', patch]]);
    shows(result, '**patch**', '"depth": 3', '`a "b"`');
    assert.doesNotMatch(result.markdown, /\\/);
  });

  it('keeps repeated keys and big integers of JSON in a sentence', () => {
    const json = '{"name":"a","name":"b","size":12345678901234567890123,"tags":[]}';
    const pretty = '{\n  "name": "a",\n  "name": "b",\n  "size": 12345678901234567890123,\n  "tags": []\n}';
    for (const written of [json, quote(json), quote(json).slice(1, -1)]) {
      shows(hover('size', `sent "x" ${written} twice`), 'sent "x"', pretty, 'twice');
    }
  });

  it('indents Go dumps', () => {
    const dump = '&v1.Widget{Name:"a, {", Owner:(*v1.Ref)(nil), At:time.Date(2024, time.March), Tags:[]string{"x"}}';
    const pretty = '  Name: "a, {",\n  Owner: (*v1.Ref)(nil),\n  At: time.Date(2024, time.March),\n';
    shows(hover('Owner', `got ${dump}`), '```go\n&v1.Widget{\n' + pretty + '  Tags: []string{"x"}\n}');
    shows(hover('Kind', '&Ref{Kind:Widget,Note:slow, but up,}'), '&Ref{\n  Kind: Widget,\n  Note: slow, but up,\n}');
  });

  it('marks YAML and diffs, and drops colour codes', () => {
    shows(hover('kind', 'applying apiVersion: v1\nkind: Pod\nargs:\n- a'), '```yaml\napiVersion: v1\nkind: Pod');
    shows(hover('old', 'spec changed:\n  Spec{\n- \told,\n+ \tnew,\n  }'), '```diff\n  Spec{\n- \told,');
    shows(hover('ready', 'ran', [['out', '\x1b[1mready\x1b[0m now']]), '\nready now\n');
  });

  it("puts the operator's frames first and counts the others", () => {
    const go = hover('failed', 'failed', [['error', 'timed out']], GO_STACK);
    shows(
      go,
      'timed out',
      ':\n  ctl.(*Syncer).Run  /src/ctl/sync.go:88\n  … and 2 framework frames in runtime, controller-runtime',
    );
    assert.ok(go.cut);
    const java =
      'java.io.IOException: no\n\tat java.base/java.net.Socket.read(Socket.java:9)\n\tat demo.Op.run(Op.java:12)';
    shows(hover('failed', 'failed', [], java), 'no\n  demo.Op.run  Op.java:12\n  … and 1 framework frame in java');
    const python =
      'Traceback:\n  File "/v/site-packages/kopf/run.py", line 5, in call\n    fn()\n  File "/op.py", line 3, in create\n    1 / 0\n    ~~^~~\nZeroDivisionError';
    shows(
      hover('failed', 'failed', [], python),
      '  create  /op.py:3  1 / 0\n  … and 1 framework frame in kopf\nZeroDivisionError',
    );
  });

  it('finds the field in JSON, in a condensed row and on a continuation line', () => {
    const entry = entryOf('synced', Object.entries({ spec: '{"name":"inner"}', name: 'inner', plan: 'one\nstep two' }));
    const at = (line: string, word: string) => hoverMarkdown(entry, line, line.indexOf(word));
    shows(at('{"msg":"synced","spec":{"name":"inner"},"name":"inner"}', 'inner'), '**spec**');
    shows(at('synced  spec={"name":"inner"} name=inner plan=one⏎step two', 'two'), '**plan**');
    shows(at('\tstep two', 'two'), '**plan**');
  });

  it('lists the fields of a plain record, and both values of a repeated key', () => {
    const pairs: Pairs = [
      ['name', 'alpha'],
      ['tries', '3'],
      ['name', 'alpha-0'],
    ];
    assert.deepEqual(hover('scaled', 'scaled', pairs), {
      markdown: '```text\nscaled\n```\n\n```yaml\nname:  alpha\ntries: 3\nname:  alpha-0\n```',
      cut: false,
    });
    shows(hover('alpha-0', 'scaled', pairs), '2 times', '\nalpha\n', '\nalpha-0\n');
  });

  it('shows the part of a long payload that the cursor is on', () => {
    const json = quote(Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`key${index}`, index])));
    shows(hover('key1', json), '"key1"', '162 more lines below');
    const result = hover('key120', json);
    shows(result, '"key120": 120', '113 more lines above. 49 more lines below');
    assert.ok(result.cut);
  });

  it('keeps everything in the decoded document', () => {
    const markdown = decodedDocument(entryOf('failed', [['spec', '{"a":"{\\"b\\":1}"}']], GO_STACK));
    shows({ markdown }, 'level: info', 'failed', '"b": 1', '  debug.Stack  /usr', 'controller.go:224');
  });

  it('renders hostile text as text', () => {
    const parser = new MarkdownIt({ html: true });
    const allowed = /^(?:paragraph_\w+|inline|fence|text|strong_\w+|em_\w+)$/;
    const texts = fc.tuple(hostileText, hostileText, hostileText, hostileText);
    fc.assert(
      fc.property(texts, fc.nat(), fc.boolean(), ([message, key, value, body], position, isEvent) => {
        const event = Object.entries({ type: 'Normal', reason: key, object: 'a/b', kind: value });
        const entry = entryOf(
          message,
          isEvent
            ? event
            : [
                [key, value],
                ['err', key],
              ],
          body,
        );
        const line = `${message}  ${key}=${value}`;
        const { markdown } = hoverMarkdown(entry, line, position % line.length);
        for (const token of parser.parse(markdown, {})) {
          for (const { type } of [token, ...(token.children ?? [])]) assert.match(type, allowed);
        }
        for (const text of [markdown, decodedDocument(entry)]) assert.equal(printable(text), text);
        for (const { start, end } of findSourceLocations(line)) assert.match(line.slice(start, end), /\d$/);
        assert.equal(typeof maskSecrets(line), 'string');
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  it('bounds its work on huge records', () => {
    const units = [
      '\\',
      '"',
      '\\"',
      '[',
      '{"a":',
      '["a",',
      '&A{B:',
      'a',
      ' ',
      '\n',
      '`',
      'a=',
      '"{',
      '{"a":"\\n"}',
      '\x1b[',
    ];
    for (const unit of [...units, '\\u005c', 'a: b\n', 'f()\n\ta.go:1\n', `at ${'a/'.repeat(400)}\n`]) {
      const text = unit.repeat(1_000_000 / unit.length);
      const entry = entryOf(text, [['a', text]]);
      let start = performance.now();
      const { markdown } = hoverMarkdown(entry, text, 500_000);
      assert.ok(performance.now() - start < 250, `hover on ${unit}`);
      assert.ok(markdown.length < 20_000, `length on ${unit}`);
      start = performance.now();
      decodedDocument(entryOf(text));
      findSourceLocations(text);
      assert.ok(performance.now() - start < 5000, `document of ${unit}`);
    }
    shows({ markdown: decodedDocument(entryOf('{"a":'.repeat(100_000))) }, 'Not indented past 40 levels.');
  });
});

describe('findSourceLocations', () => {
  it('finds Go, Java, Python and Rust locations, escaped or not', () => {
    const text =
      'ctl/sync.go:88] run\n\t/src/a.go:12 +0x1 at a.B.c(B.java:7) File "/op.py", line 3, in f src/main.rs:4:9';
    for (const written of [text, quote(text), quote(quote(text))]) {
      const found = findSourceLocations(written);
      assert.deepEqual(
        found.map(({ path, line }) => `${path} ${line}`),
        ['ctl/sync.go 88', '/src/a.go 12', 'B.java 7', '/op.py 3', 'src/main.rs 4'],
      );
      for (const { start, path } of found) assert.ok(written.startsWith(path, start));
    }
  });
});
