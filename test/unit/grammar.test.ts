import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { OnigScanner, OnigString, loadWASM } from 'vscode-oniguruma';
import { type IGrammar, INITIAL, Registry, parseRawGrammar } from 'vscode-textmate';
import { SECTIONS } from '../../src/core/present/overview';
import { FORMATS } from '../../src/core/syntax/formats';
import { analyse } from '../support/analyse';

const GRAMMAR = require.resolve('../../syntaxes/operator-log.tmLanguage.json');
const ROLES = {
  error: 'invalid',
  warning: 'entity.name.function',
  info: 'constant.language',
  object: 'entity.name.type',
  quiet: 'comment',
  message: 'strong',
  good: 'markup.inserted',
  title: 'markup.heading',
};
type Expected = Partial<Record<keyof typeof ROLES | 'plain', string[]>>;

const TIME = '2024-03-05T10:15:30.120Z';
const RECORDS: [string, Expected][] = [
  [
    `{"level":"error","ts":"${TIME}","msg":"sync \\"a\\" failed","Widget":{"name":"alpha"},"reconcileID":"r-1","tries":37}`,
    {
      error: ['error'],
      message: ['sync', 'failed'],
      object: ['alpha'],
      quiet: ['10:15', 'tries', 'r-1'],
      plain: ['37'],
    },
  ],
  [
    '{"job":"demo.alpha","level":"warning","msg":"no owner","note":"level=error"}',
    { warning: ['warning'], message: ['no owner'], object: ['demo.alpha'], plain: ['error'] },
  ],
  [
    `${TIME}\tERROR\twidget\tctl/sync.go:88\tsync failed\t{"Widget": "demo/alpha", "tries": 37}`,
    { error: ['ERROR'], quiet: ['widget', 'ctl/sync.go', 'tries'], message: ['sync failed'], object: ['demo/alpha'] },
  ],
  [`${TIME}\tLEVEL(-2)\tscaled\t{"name": "alpha"}`, { quiet: ['LEVEL(-2)'], message: ['scaled'], object: ['alpha'] }],
  [
    `${TIME}    INFO    widget    all done    {"name": "alpha"}`,
    { info: ['INFO'], quiet: ['widget'], message: ['all done'] },
  ],
  [
    'W0305 10:15:30.123456       1 sync.go:41] slow sync of demo/alpha, 1/3 up',
    { warning: ['W'], quiet: ['0305', 'sync.go'], message: ['slow', '1/3'], object: ['demo/alpha'] },
  ],
  [
    'I0305 10:15:30.123456       1 sync.go:88] "Synced all" widget="demo/alpha" tries=37',
    { info: ['I'], message: ['Synced all'], object: ['demo/alpha'], quiet: ['tries'], plain: ['37'] },
  ],
  [
    `I0305 10:15:30.123456 1 sync.go:9] "Synced" owner="${'long'.repeat(12)}" name="alpha"`,
    { quiet: ['owner'], object: ['alpha'] },
  ],
  ['I0305 10:15:31.000200 1 sync.go:52] ctl "msg"="scaled" "size"=37', { message: ['scaled'], quiet: ['size'] }],
  [
    `time="${TIME}" level=info msg="sync done" key=demo/alpha`,
    { info: ['info'], message: ['sync done'], object: ['demo/alpha'], quiet: ['key'] },
  ],
  [`t=${TIME} lvl=eror msg=failed name=alpha`, { error: ['eror'], message: ['failed'], object: ['alpha'] }],
  ['WARN[0012] sync slow        tries=37', { warning: ['WARN'], quiet: ['0012', 'tries'], message: ['sync slow'] }],
  ['2024/03/05 10:15:30 INFO sync done tries=37', { info: ['INFO'], message: ['sync done'], plain: ['37'] }],
  ['2024/03/05 10:15:30 sync done', { quiet: ['2024/03'], message: ['sync done'] }],
  ['2024-03-05 10:15:30.123456 E | ctl: sync failed', { error: ['E'], quiet: ['ctl'], message: ['sync failed'] }],
  [
    '[2024-03-05 10:15:30,123] kopf.objects         [INFO    ] [demo/alpha] Handler succeeded.',
    { info: ['INFO'], quiet: ['kopf.objects'], object: ['demo/alpha'], message: ['Handler'] },
  ],
  [
    '2024-03-05 10:15:30 WARN  Operator:88 - Reconciliation #7(timer) Widget(demo/alpha): late',
    { warning: ['WARN'], quiet: ['Operator:88'], message: ['Reconciliation'], object: ['demo/alpha'] },
  ],
  [
    `${TIME}  INFO reconciling object{object.ref=Widget.v1.example.com/alpha.demo object.reason=x}: op::ctl: synced`,
    { info: ['INFO'], object: ['alpha.demo'], quiet: ['op::ctl'], message: ['synced'] },
  ],
  ['panic: nil map', { error: ['panic'], message: ['nil map'] }],
  ['example.com/op/ctl.(*Syncer).Run(0xc000010000, {0x1, 0x2})', { quiet: ['example', '0x2'] }],
  ['\t/src/ctl/sync.go:88 +0x1f', { quiet: ['/src/ctl/sync.go:88 +0x1f'] }],
];
const WRAPPERS: Record<string, (line: string) => string> = {
  none: (line) => line,
  kubectl: (line) => `[pod/op-0/main] ${TIME} ${line}`,
  CRI: (line) => `${TIME} stdout F ${line}`,
  journald: (line) => `Mar  5 10:15:30 node op[1]: ${line}`,
};

let grammar: IGrammar;

async function loadGrammar(path: string, scope: string) {
  await loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));
  const registry = new Registry({
    onigLib: Promise.resolve({
      createOnigScanner: (patterns) => new OnigScanner(patterns),
      createOnigString: (text) => new OnigString(text),
    }),
    loadGrammar: async (wanted) => (wanted === scope ? parseRawGrammar(readFileSync(path, 'utf8'), path) : null),
  });
  grammar = (await registry.loadGrammar(scope))!;
}

function check(line: string, expected: Expected, from = 0) {
  const { tokens, ruleStack } = grammar.tokenizeLine(line, INITIAL);
  // Only a verdict goes on, if the next line is indented.
  assert.equal((/^[A-Z]+ {2}/.test(line) ? grammar.tokenizeLine('', ruleStack).ruleStack : ruleStack).depth, 1);
  for (const [role, texts] of Object.entries(expected)) {
    for (const text of texts) {
      const start = line.indexOf(text, from);
      assert.ok(start >= 0, text);
      for (const { scopes } of tokens.filter((t) => t.endIndex > start && t.startIndex < start + text.length)) {
        const innermost = scopes.findLast((scope) => scope !== 'strong')!;
        const found = Object.entries(ROLES).find(([, scope]) => innermost.startsWith(scope));
        assert.equal(found?.[0] ?? 'plain', role, `${text} in ${line}`);
      }
    }
  }
}

describe("the condensed view's grammar", () => {
  before(() => loadGrammar(require.resolve('../../syntaxes/condensed.tmLanguage.json'), 'source.loopfold-view'));

  it('colours the verdict and the titles, and dims the second line of a finding', () => {
    check('FAILING  alpha: no route', { error: ['FAILING'], message: ['no route'] });
    check('SUSPECT  alpha: no route', { warning: ['SUSPECT'] });
    check('QUIET  nothing is still wrong', { good: ['QUIET'] });
    for (const title of SECTIONS.map((section) => section.title)) check(title, { title: [title] });
    check('error    L12  no route', { error: ['error'], plain: ['no route'] });
    check('              alpha; 10:00:00 to 10:05:00', { quiet: ['alpha; 10:00:00 to 10:05:00'] });
  });

  it('has no red for what may be over, and does not dim a row that has no time', () => {
    check('  L12  error: no route (alpha, recovered)', { plain: ['error: no route'] });
    check('10:00:00  L12  alpha  error: no route', { message: ['error'], object: ['alpha'] });
    check('10:00:00  L12  no route   ×3 every 30s', { plain: ['no route'] });
    check('          L1          starting up now; all is well', { plain: ['all is well'] });
  });
});

describe('the operator log grammar', () => {
  before(() => loadGrammar(GRAMMAR, 'source.loopfold'));

  for (const [name, wrap] of Object.entries(WRAPPERS)) {
    it(`colours each format (wrapper: ${name})`, () => {
      for (const [line, expected] of RECORDS) check(wrap(line), expected, wrap('').length);
    });
  }

  for (const { name, sample, impliedKeys = [] } of FORMATS) {
    it(`colours the level and the message that ${name} reads in its sample`, () => {
      const { format, message, fields } = analyse([sample]).analysis.log.entry(0);
      assert.equal(format, name);
      for (const { key } of fields) assert.ok(sample.includes(key) || impliedKeys.includes(key), key);
      check(sample, { message: [message.split(' ').at(-1)!] });
      const { tokens } = grammar.tokenizeLine(sample, INITIAL);
      assert.ok(tokens.some(({ scopes }) => scopes.some((scope) => scope.startsWith(ROLES.error))));
    });
  }

  it('colours records inside Docker JSON', () => {
    for (const [line, expected] of RECORDS.slice(0, -1)) {
      check(JSON.stringify({ log: `${line}\n`, stream: 'stdout' }), { ...expected, plain: [] });
    }
  });

  it('handles stern, colour codes, and Java and Python frames', () => {
    check('op-0 main I0305 10:15:30.123456 1 a.go:1] up', { quiet: ['op-0 main'], info: ['I'], message: ['up'] });
    check('\x1b[31mERRO\x1b[0m[0012] failed   \x1b[31mname\x1b[0m=alpha', { error: ['ERRO'], object: ['alpha'] });
    check('\tat demo.Op.run(Op.java:12)', { quiet: ['at demo.Op.run(Op.java:12)'] });
    check('  File "/op.py", line 3, in create', { quiet: ['File "/op.py", line 3, in create'] });
    check('We saw an error in the logs.', { plain: ['We saw an error in the logs.'] });
  });

  it("stays within the editor's time budget on the longest line it colours", () => {
    for (const unit of [
      '\\',
      '"',
      '\\"',
      'a',
      ' ',
      'a/',
      'a.',
      'a ',
      '[',
      '{',
      '\t',
      'INFO ',
      '1',
      '"a":',
      'a=',
      '(',
    ]) {
      for (const head of ['', 'INFO ', '{"log":"', 'msg="']) {
        const { stoppedEarly } = grammar.tokenizeLine(head + unit.repeat(19_000 / unit.length), INITIAL, 2000);
        assert.ok(!stoppedEarly, head + unit);
      }
    }
  });
});
