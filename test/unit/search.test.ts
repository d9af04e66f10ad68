import assert from 'node:assert/strict';
import fc from 'fast-check';
import { MAX_RECORD_BYTES } from '../../src/core/limits';
import type { LogViews } from '../../src/core/present/log-views';
import { compileExpression } from '../../src/core/query/expression';
import type { Condition } from '../../src/core/query/filter';
import { analyse, analyseFiles, bytesOf, type LogInput, recordsOf } from '../support/analyse';
import { iso, klog, reconcile, steady, times, zap } from '../support/lines';
import { cri, docker, multiLineLog, prefixed, RESAVINGS, WRAPPINGS } from '../support/savings';

const tools = { compilePattern: compileExpression, pause: () => undefined };
const filtered = (views: LogViews, ...conditions: Condition[]) => views.filtered(conditions, 'utc', tools);
const linesFound = async (log: LogInput, ...conditions: Condition[]) =>
  recordsOf(await filtered(analyse(log), ...conditions)).map(({ line }) => line);
const text = (value: string): Condition => ({ type: 'text', value });
const pattern = (value: string): Condition => ({ type: 'pattern', value });
const field = (value: string): Condition => ({ type: 'field', value });
const object = (value: string): Condition => ({ type: 'object', value });

describe('search', () => {
  const lines = [
    zap(0, 'Create failed', { error: 'pods "x" is forbidden: <nil>', tries: 12 }, 'error'),
    zap(1, 'ÉCHEC de la sonde', { took: '412.7µs', target: { name: 'db', namespace: 'shop' } }),
    zap(2, 'first\nsecond', { city: 'Diyarbakır' }),
    zap(3, 'caf_').replace('_', '\\u00e9'),
    `time="${iso(4)}" level=warning msg="sync done" key="shop/api"`,
    '2024-03-05 10:00:05 INFO  [pool-1] io.example.Sync - tick',
    klog(6, 'plain words'),
  ];
  const cases: [Condition, number[]][] = [
    [text('pods \\"x\\" is'), [1]],
    [text('pods "x" is forbidden: <nil>'), [1]],
    [text('"tries":12'), [1]],
    [text('tries=12'), [1]],
    [text('tries=2'), []],
    [text('échec'), [2]],
    [text('ΜS'), [2]],
    [text('target=shop/db'), [2]],
    [text('first⏎second'), [3]],
    [text('DIYARBAKIR'), [3]],
    [text('CAFÉ'), [4]],
    [text('LEVEL=WARNING'), [5]],
    [text('key="shop/api"'), [5]],
    [text('10:00:04'), [5]],
    [text('thread=pool-1'), [6]],
    [text('sync.go:41]'), [7]],
    [text('.*'), []],
    [pattern('CREATE (failed|done)'), [1]],
    [pattern('pods ".+" is'), [1]],
    [pattern('tries=\\d+'), [1]],
    [pattern('\\dµs|WORDS'), [2, 7]],
    [pattern('(?:nothing)?tick'), [6]],
    [pattern('^[^{]'), [5, 6, 7]],
    [pattern('^second'), []],
    [pattern('(tick|words)$'), [6, 7]],
    [pattern('^$'), []],
    [field('tries=12'), [1]],
    [field('tries=1'), []],
    [field('error=pods "x" is forbidden: <nil>'), [1]],
    [field('error=pods "x" is…'), [1]],
    [field('took=412.7µs'), [2]],
    [field('target=shop/db'), [2]],
    [field('thread=pool-1'), [6]],
    [field('caller=sync.go:41'), [7]],
  ];
  for (const [condition, expected] of cases) {
    it(`${condition.type} ${condition.value}`, async () => {
      assert.deepEqual(await linesFound(lines, condition), expected);
      assert.deepEqual(await linesFound(lines.join('\r\n'), condition), expected);
    });
  }

  for (const [name, save] of Object.entries(WRAPPINGS)) {
    it(`finds a row's text, a pattern and a field in: ${name}`, async () => {
      const views = analyse(save(multiLineLog()));
      for (const condition of [
        text('error=<nil> & timed out'),
        pattern('<nil> & t.med'),
        field('error=<nil> & timed out'),
      ]) {
        const errors = recordsOf(await filtered(views, condition)).filter(({ level }) => level === 'error');
        assert.equal(errors.length, 4, condition.type);
      }
    });
  }

  it('finds a word that a runtime split, even around the lines of another pod', async () => {
    const split = [zap(0, 'unsplittable'), zap(1, 'other')];
    const size = split[0].indexOf('table');
    assert.deepEqual(await linesFound(cri(split, size), text('unsplittable')), [1]);
    assert.deepEqual(await linesFound(docker(split, size), text('unsplittable')), [1]);
    const [head, ...rest] = prefixed('a')(docker(split, size));
    assert.deepEqual(await linesFound([head, ...prefixed('b')([klog(0, 'x')]), ...rest], text('unsplittable')), [1]);
  });

  it('reads past the record limit', async () => {
    const long = klog(1, '').padEnd(MAX_RECORD_BYTES - 3, 'x');
    const log = [klog(0, 'a'), `${long}needle${long}thimble`, klog(2, 'b')];
    for (const condition of [text('needle'), pattern('thimble$')])
      assert.deepEqual(await linesFound(log, condition), [2]);
  });

  it('finds records far into merged files', async () => {
    const log = (offset: number) => times(3000, (n) => klog(2 * n + offset, `größe of shard s${2 * n + offset}.`));
    const view = await filtered(analyseFiles({ even: log(0), odd: log(1) }), text('s5001.'), text('s4000.'));
    assert.deepEqual(
      recordsOf(view).map(({ file, line }) => `${file}:${line}`),
      ['even:2001', 'odd:2501'],
    );
  });

  it('can be cancelled before it has read the whole log', async () => {
    const views = analyse(steady(0, 1000, 1));
    const { source } = views.analysis.log.files[0];
    const read = source.read.bind(source);
    let bytes = 0;
    source.read = (into, position) => {
      bytes += into.length;
      read(into, position);
    };
    const pause = () => Promise.reject(new Error('cancelled'));
    await assert.rejects(views.filtered([text('needle')], 'utc', { ...tools, pause }), /cancelled/);
    assert.ok(bytes > 0 && bytes < source.size / 4);
  });

  it('returns every line that a fixed-string search in any case does', async () => {
    const savings = Object.values({ plain: (all: readonly string[]) => all, ...WRAPPINGS, ...RESAVINGS });
    const someLines = fc.array(fc.constantFrom(...lines, ...multiLineLog().slice(0, 11), 'Prose.', ''), {
      minLength: 1,
      maxLength: 30,
    });
    const place = fc.noBias(fc.nat(1e6));
    const capitals = (some: string) =>
      Array.from(some, (letter) => (letter === 'ß' ? letter : letter.toUpperCase())).join('');
    const saved = fc
      .tuple(someLines, fc.constantFrom(...savings))
      .map(([all, save]) => Buffer.from(bytesOf(save(all))));
    await fc.assert(
      fc.asyncProperty(saved, place, place, fc.integer({ min: 1, max: 30 }), async (bytes, line, column, length) => {
        const all = bytes.toString().split(/\r\n?|\n/);
        const letters = [...all[line % all.length]];
        const wanted = capitals(
          letters
            .slice(column % letters.length)
            .slice(0, length)
            .join(''),
        );
        fc.pre(wanted !== '');
        const views = analyse(bytes);
        const { log } = views.analysis;
        const view = await filtered(views, text(wanted));
        for (const [number, each] of all.entries()) {
          const record = log.recordAt(0, log.files[0].table.segmentAtLine(number));
          if (capitals(each).includes(wanted)) assert.ok(view.isShown(record), `line ${number + 1}`);
        }
      }),
      { seed: 20240305, numRuns: 600, includeErrorInReport: true },
    );
  });
});

describe('several filters', () => {
  const lines = [klog(0, 'red apple'), klog(1, 'red wine', 'E'), klog(2, 'green apple'), klog(3, 'tea')];
  const cases: [Condition[], string, number[]][] = [
    [[text('red'), text('apple')], 'text red or text apple', [1, 2, 3]],
    [[text('red'), { ...text('apple'), narrows: true }], 'text red and text apple', [1]],
    [
      [text('red wine'), { type: 'level', value: 'error' }, text('tea')],
      '(text "red wine" or text tea) and level error or worse',
      [2],
    ],
    [
      [
        { ...text('red'), exclude: true },
        { ...text('tea'), exclude: true },
      ],
      'not text red and not text tea',
      [3],
    ],
    [[field('text=red'), text('red')], 'field text=red and text red', []],
  ];
  for (const [conditions, words, expected] of cases) {
    it(words, async () => {
      assert.deepEqual(await linesFound(lines, ...conditions), expected);
      const view = await filtered(analyse(lines), ...conditions);
      assert.equal(view.preamble().at(-1)!.split('   ')[0], `Filter: ${words}`);
    });
  }
});

describe('a filter by name', () => {
  const lines = [
    ...reconcile(0, 'alpha', ['Evicting', { member: 'alpha-db-1' }]),
    ...reconcile(1, 'alpha', ['Evicting', { member: 'alpha-db-10' }]),
    ...reconcile(2, 'alpha', 'Waiting for\nalpha-db-1.'),
    ...reconcile(3, 'alpha', 'Bound data-alpha-db-1'),
  ];
  const notesOf = async (condition: Condition) => (await filtered(analyse(lines), condition)).summary.notes;

  for (const value of ['alpha-db-1', 'demo/alpha-db-1', 'Pod/alpha-db-1', 'Pod/demo/alpha-db-1']) {
    it(`finds the cycles that name ${value} as a whole word`, async () => {
      assert.deepEqual(await linesFound(lines, object(value)), [1, 2, 5, 6]);
      assert.deepEqual(await notesOf(object(value)), []);
    });
  }

  it("finds a job's pod, and not its siblings", async () => {
    const created = (n: number) =>
      JSON.stringify({ level: 'info', time: iso(n), job: 'demo.mnist', msg: `Need to create new pod: worker-${n}` });
    assert.deepEqual(await linesFound([created(0), created(1)], object('mnist-worker-1')), [2]);
  });

  it('says that a name is unknown, and offers the nearest', async () => {
    const cases: [Condition, string][] = [
      [object('alpah'), 'no object in this log is named "alpah"; the nearest is alpha'],
      [object('prod/alpha'), 'no object in this log is named "prod/alpha"; the nearest is demo/alpha'],
      [object('Job/demo/alpha'), 'no object in this log is named "Job/demo/alpha"; the nearest is Widget/demo/alpha'],
      [object('zzzzzz'), 'no object in this log is named "zzzzzz"'],
      [{ type: 'controller', value: 'wigdet' }, 'no controller in this log is named "wigdet"; the nearest is widget'],
    ];
    for (const [condition, note] of cases) {
      assert.deepEqual(await notesOf(condition), [note]);
      assert.deepEqual(await linesFound(lines, condition), []);
    }
  });
});
