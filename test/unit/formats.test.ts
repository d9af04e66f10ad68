import assert from 'node:assert/strict';
import { Slab } from '../../src/core/bytes/slab';
import { isKnownLog } from '../../src/core/index/layout';
import { analyse, bytesOf, type LogInput, recordsOf, summaryOf } from '../support/analyse';
import { klog, times, zap } from '../support/lines';
import { WRAPPINGS } from '../support/savings';

const T = '2024-03-05T10:15:30';
const Z = `${T}Z`;
const MS = `${T}.123Z`;
const YEARLESS = '--03-05T10:15:30';
const KLOG = '0305 10:15:30.000000       1 sync.go:41]';

/** The text, then its format, level, time and message, and its fields as `key=value`. */
type Case = [string, string, string | null, string | null, string, ...string[]];

// prettier-ignore
const CASES: Record<string, Case> = {
  'logrus JSON': [`{"a":1,"level":"warning","msg":"owner is \\u003cnil\\u003e","time":"${Z}"}`, 'json', 'warning', Z, 'owner is <nil>', 'a=1'],
  'zap JSON with repeated keys': [`{"level":"Level(-2)","ts":1709633730.123,"msg":"scaled","name":"a","name":"b","msg":"other","level":"error"}`, 'json', 'debug', MS, 'scaled', 'name=a', 'name=b', 'msg=other', 'level=error'],
  'zap JSON with development keys': [`{"L":"INFO","T":"${MS}","N":"widget","C":"ctl/sync.go:88","M":"scaled"}`, 'json', 'info', MS, 'scaled'],
  'zap JSON with a coloured level': [`{"level":"\\u001b[31mERROR\\u001b[0m","ts":"${Z}","msg":"failed"}`, 'json', 'error', Z, 'failed'],
  'zap JSON with raw line separators': [`{"level":"info","ts":"${Z}","msg":"a\u2028b"}`, 'json', 'info', Z, 'a\u2028b'],
  'Kubernetes JSON': ['{"ts":1709633730123.0,"caller":"ctl/sync.go:52","msg":"Scaled","v":0,"err":"x"}', 'json', 'info', MS, 'Scaled', 'err=x'],
  'Kubernetes JSON, verbose': ['{"ts":1709633730123.0,"caller":"ctl/sync.go:52","msg":"Scaled","v":2}', 'json', 'debug', MS, 'Scaled'],
  'Kubernetes JSON, an error': ['{"ts":1709633730123.0,"caller":"ctl/sync.go:52","msg":"Failed"}', 'json', 'error', MS, 'Failed'],
  'ECS JSON': [`{"@timestamp":"${MS}","log.level":"warn","message":"slow","ecs.version":"1.6"}`, 'json', 'warning', MS, 'slow', 'ecs.version=1.6'],
  'ECS JSON, nested': [`{"@timestamp":"${MS}","log":{"level":"warn"},"message":"slow"}`, 'json', 'warning', MS, 'slow'],
  'kopf JSON': [`{"message": "done", "timestamp": "${T}.123+00:00", "severity": "warn"}`, 'json', 'warning', MS, 'done'],
  'slog JSON': [`{"time":"${MS}","level":"DEBUG+2","msg":"scaled","req":{"name":"a"}}`, 'json', 'debug', MS, 'scaled', 'req={"name":"a"}'],
  'log15 JSON': [`{"lvl":"crit","msg":"gone","t":"${MS}"}`, 'json', 'fatal', MS, 'gone'],
  'tracing JSON': [`{"timestamp":"${MS}","level":"INFO","fields":{"message":"synced","n":1},"target":"op::ctl"}`, 'json', 'info', MS, 'synced', 'n=1', 'target=op::ctl'],
  'JSON with no time': ['{"level":"info","msg":"scaled"}', 'json', 'info', null, 'scaled'],
  'JSON with no level': [`{"time":"${Z}","message":"scaled"}`, 'json', null, Z, 'scaled'],
  'JSON cut short': [`{"level":"error","ts":"${Z}","msg":"failed","error":"timed o`, 'json', 'error', Z, 'failed', 'error=timed o'],
  'JSON over many lines': [`{\n  "level": "info",\n  "msg": "scaled",\n  "time": "${Z}"\n}`, 'json', 'info', Z, 'scaled'],
  'zap console': [`${Z}\tINFO\twidget\tctl/sync.go:88\tsync done\t{"w": {"name":"a"}, "n": 1}`, 'zap-console', 'info', Z, 'sync done', 'w={"name":"a"}', 'n=1'],
  'zap console with no columns': [`${Z}\tWARN\tsync done`, 'zap-console', 'warning', Z, 'sync done'],
  'zap console with a function': [`${Z}\tINFO\tctl/sync.go:88\tctl.(*S).Run\tdone\t{"n": 1}`, 'zap-console', 'info', Z, 'done', 'n=1'],
  'zap console with no time': ['INFO\twidget\tsync done\t{"n": 1}', 'zap-console', 'info', null, 'sync done', 'n=1'],
  'zap console in colour': [`${Z}\t\x1b[34mINFO\x1b[0m\tsync done`, 'zap-console', 'info', Z, 'sync done'],
  'zap console with braces in the message': [`${Z}\tINFO\tgot {"a": 1} back\t{"n": 1}`, 'zap-console', 'info', Z, 'got {"a": 1} back', 'n=1'],
  'zap console with spaces for tabs': [`${Z}    INFO    widget    sync done    {"n": 1}`, 'zap-console', 'info', Z, 'sync done', 'n=1'],
  'zap console with one space for a tab': [`${Z} INFO ctl.widget sync done {"n": 1}`, 'zap-console', 'info', Z, 'sync done', 'n=1'],
  'zap console with a stack': [`${Z}\tERROR\tfailed\t{"n": 1}\nexample.com/op/ctl.(*Syncer).Run\n\t/src/sync.go:88\nexample.com/op/ctl.(*Pool[...]).Go.(*Group).Start.func3\n\t/src/pool.go:5\nruntime.goexit\n\t/go/asm.s:1`, 'zap-console', 'error', Z, 'failed', 'n=1'],
  'zap console with a message of several lines': [`${Z}\tINFO\tdiffers\nold\nnew\t{"n": 1}`, 'zap-console', 'info', Z, 'differs\nold\nnew', 'n=1'],
  'klog, free-form': [`W${KLOG} text with a=b or "quotes"`, 'klog', 'warning', YEARLESS, 'text with a=b or "quotes"'],
  'klog, starting with a quote': [`F${KLOG} "alpha" is gone`, 'klog', 'fatal', YEARLESS, '"alpha" is gone'],
  'klog, structured': [`I${KLOG} "Starting" worker count=1 spec={"note":"two words"} bell="\\a\\x1b" old={Name:a Size:3}`, 'klog', 'info', YEARLESS, 'Starting', 'worker count=1', 'spec={"note":"two words"}', 'bell=\x07\x1b', 'old={Name:a Size:3}'],
  'klog with blocks': [`E${KLOG} "Failed" err=<\n\tone\n\tI${KLOG} two\n > a="b" diff=<\n\t-x\n\t+y\n > n=3`, 'klog', 'error', YEARLESS, 'Failed', `err=one\nI${KLOG} two`, 'a=b', 'diff=-x\n+y', 'n=3'],
  'klog with a dump': [`I${KLOG} config: {\n  "a": 1\n}`, 'klog', 'info', YEARLESS, 'config: {'],
  klogr: [`I${KLOG} ctl/widget "msg"="scaled" "replicas"=3`, 'klog', 'info', YEARLESS, 'scaled', 'replicas=3'],
  'logrus text': [`time="${Z}" level=info msg="sync done" note= widget=demo/alpha`, 'logfmt', 'info', Z, 'sync done', 'note=', 'widget=demo/alpha'],
  'logrus terminal': ['\x1b[36mINFO\x1b[0m[0012] sync done                \x1b[36mwidget\x1b[0m=demo/alpha', 'terminal', 'info', null, 'sync done', 'widget=demo/alpha'],
  'logrus terminal with time and caller': [`ERRO[${Z}]/src/sync.go:88 main.run() set a=b failed    n=1`, 'terminal', 'error', Z, 'set a=b failed', 'n=1'],
  log15: [`t=${T}+0000 lvl=eror msg="sync failed" stack=[op/sync.go:88]`, 'logfmt', 'error', Z, 'sync failed', 'stack=[op/sync.go:88]'],
  'log15 terminal': ['EROR[03-05|10:15:30] sync failed tries=3', 'terminal', 'error', YEARLESS, 'sync failed', 'tries=3'],
  'go-kit': [`level=warn ts=${MS} caller=sync.go:88 msg="sync failed" err=null`, 'logfmt', 'warning', MS, 'sync failed', 'err=null'],
  'slog text': [`time=${MS} level=DEBUG-1 source=/src/sync.go:8 msg=scaled req.name=alpha "odd key"=""`, 'logfmt', 'debug', MS, 'scaled', 'req.name=alpha', 'odd key='],
  'slog, unconfigured': ['2024/03/05 10:15:30 INFO sync done tries=3', 'go-log', 'info', T, 'sync done', 'tries=3'],
  'Go log': ['2024/03/05 10:15:30 main.go:12: Error syncing', 'go-log', null, T, 'Error syncing'],
  capnslog: ['2024-03-05 10:15:30.123000 W | op-mon: quorum lost', 'capnslog', 'warning', `${T}.123`, 'quorum lost'],
  'Go panic': ['panic: boom [recovered]\n\tpanic: boom\n[signal SIGSEGV: code=0x1]\n\ngoroutine 1 [running]:\nmain.(*S).Run(0xc0, {0x1, 0x2})\n\t/src/main.go:8 +0x1f\ncreated by main.main in goroutine 1\n\t/src/main.go:3 +0x2', 'go-panic', 'fatal', null, 'panic: boom [recovered]'],
  'kopf with a traceback': ['[2024-03-05 10:15:30,123] kopf.objects         [ERROR   ] [demo/alpha] Handler failed.\nTraceback (most recent call last):\n  File "op.py", line 3, in run\n    go()\nValueError: bad', 'kopf', 'error', `${T}.123`, '[demo/alpha] Handler failed.'],
  'Strimzi with a stack': ['2024-03-05 10:15:30 WARN  WidgetOperator:88 - Reconciliation #7(timer) Widget(demo/a): Failed\njava.lang.IllegalStateException: bad\n\tat com.example.Op.run(Op.java:3) ~[op.jar:1]\nCaused by: java.io.IOException: x\n\t... 3 more', 'log4j', 'warning', T, 'Reconciliation #7(timer) Widget(demo/a): Failed', 'reconciliation=7'],
  Flink: ['2024-03-05 10:15:30,123 o.a.f.k.o.Observer [INFO ][demo/alpha] Observing job', 'log4j', 'info', `${T}.123`, 'Observing job', 'object=demo/alpha'],
  Quarkus: ['2024-03-05 10:15:30,123 INFO  [com.exa.Reconciler] (pool-1) Starting', 'log4j', 'info', `${T}.123`, 'Starting', 'thread=pool-1'],
  tracing: [`${T}.123000Z  INFO reconciling object{object.ref=Widget.v1.example.com/alpha.demo object.reason=object updated}: op::ctl: synced n=1`, 'tracing', 'info', MS, 'synced', 'object.ref=Widget.v1.example.com/alpha.demo', 'object.reason=object updated', 'n=1'],
};

describe('formats', () => {
  for (const [name, [text, ...expected]] of Object.entries(CASES)) {
    it(`reads ${name}`, () => {
      const views = analyse(text);
      const [{ format, level, time, message, endLine }] = recordsOf(views);
      const fields = views.analysis.log.entry(0).fields.map(({ key, value }) => `${key}=${value}`);
      assert.deepEqual([format, level, time, message, ...fields], expected);
      assert.equal(endLine, text.split('\n').length);
    });
  }

  it('tells the format of each record in one file', () => {
    const cases = Object.values(CASES).filter(([text]) => !text.startsWith('{\n'));
    assert.deepEqual(
      recordsOf(analyse(cases.map(([text]) => text))).map(({ format, message }) => [format, message]),
      cases.map(([, format, , , message]) => [format, message]),
    );
  });

  for (const [name, wrap] of Object.entries(WRAPPINGS)) {
    it(`reads every format with ${name}`, () => {
      const cases = Object.values(CASES).filter(([text]) => !text.startsWith('{\n'));
      const records = recordsOf(analyse(wrap(cases.flatMap(([text]) => text.split('\n')))));
      if (name.includes('newest first')) records.reverse();
      assert.deepEqual(
        records.filter(({ format }) => format !== 'text').map(({ format, level, message }) => [format, level, message]),
        cases.map(([, format, level, , message]) => [format, level, message]),
      );
    });
  }

  it("takes no level from a sentence after a wrapper's time", () => {
    const [{ level, time, message }] = recordsOf(analyse([`${Z} Error from server: not found`]));
    assert.deepEqual([level, time, message], [null, Z, 'Error from server: not found']);
  });

  it('reads every zap time encoding, as JSON and on the console', () => {
    const numbers = [
      '1709633730.123',
      '1709633730123',
      '1709633730123000000',
      '1.709633730123e+09',
      '1.709633730123e+12',
    ];
    const texts = [
      MS,
      '2024-03-05T11:15:30.123+0100',
      '2024-03-05T04:45:30.123000000-05:30',
      '2024-03-05 10:15:30.123Z',
    ];
    for (const written of [...numbers, ...texts]) {
      const value = texts.includes(written) ? `"${written}"` : written;
      const records = recordsOf(analyse([`{"level":"info","ts":${value},"msg":"m"}`, `${written}\tINFO\tm`]));
      assert.deepEqual([written, ...records.map(({ time }) => time)], [written, MS, MS]);
    }
  });

  it('reads every word for a level, in either case', () => {
    const words = {
      debug: 'trace debug dbug Level(-2) DEBUG+3',
      info: 'info INFO+2',
      warning: 'warn warning',
      error: 'error eror dpanic',
      fatal: 'panic fatal crit',
    };
    for (const [level, written] of Object.entries(words)) {
      for (const word of `${written} ${written.toUpperCase()}`.split(' ')) {
        const records = recordsOf(analyse([zap(0, 'm', {}, word), `${Z}\t${word}\tm`, `level=${word} msg=m`]));
        assert.deepEqual([word, ...records.map((record) => record.level)], [word, level, level, level]);
      }
    }
  });

  it('counts the same words in two formats under each', () => {
    const lines = [zap(0, 'm'), 'I0305 10:00:00.000000       1 ] m', 'level=info msg=m', '2024/03/05 10:15:30 INFO m'];
    assert.deepEqual(summaryOf(analyse(lines)).formats, { json: 1, klog: 1, logfmt: 1, 'go-log': 1 });
  });

  it('leaves prose as text, a line a record', () => {
    const prose = ['I think it loops.', 'Error: see below', 'INFO about the cluster', 'a=b is set', '{"kind":"Pod"}'];
    assert.deepEqual(
      recordsOf(analyse([zap(0, 'm'), ...prose.slice(0, 3), klog(0, 'm'), ...prose.slice(3, 4), ...prose.slice(4)]))
        .filter(({ format }) => format === 'text')
        .map(({ message }) => message),
      prose,
    );
  });
});

describe('times with no year', () => {
  const at = (when: string) => `I${when}.000000       1 sync.go:41] m`;
  const secondsBetween = (...lines: string[]) => {
    const { time } = analyse(lines).analysis.log;
    return lines.slice(1).map((_, index) => (time[index + 1] - time[index]) / 1000);
  };

  it('run on over midnight', () => assert.deepEqual(secondsBetween(at('0305 23:59:59'), at('0306 00:00:01')), [2]));
  it('run on over New Year', () => assert.deepEqual(secondsBetween(at('1231 23:59:59'), at('0101 00:00:01')), [2]));

  it('run on over 29 February', () => {
    const lines = ['0228 23:59:59', '0229 00:00:01', '0229 23:59:59', '0301 00:00:01'].map(at);
    assert.deepEqual(secondsBetween(...lines), [2, 86_398, 2]);
    assert.equal(recordsOf(analyse(lines))[1].time, '--02-29T00:00:01');
  });

  it('take 29 February into the year of their neighbours', () => {
    const dated = (time: string) => `{"level":"info","ts":"2024-02-29T${time}Z","msg":"m"}`;
    assert.deepEqual(secondsBetween(at('0229 09:00:00'), dated('09:00:01'), at('0229 09:00:03')), [1, 2]);
  });

  it("take their year and zone from a wrapper's time", () => {
    assert.equal(recordsOf(analyse([`2023-12-31T23:30:00.1Z ${at('0101 00:30:00')}`]))[0].time, '2023-12-31T23:30:00Z');
  });
});

describe('recognising a log', () => {
  const isLog = (input: LogInput) => {
    const bytes = Uint8Array.from(bytesOf(input));
    return isKnownLog(new Slab(bytes.buffer), bytes.length);
  };

  it('accepts a log among prose', () => {
    assert.ok(isLog([...times(30, () => 'Some words.'), ...times(3, (n) => klog(n, 'm'))]));
  });

  it('accepts a known format, whoever wrote it', () => {
    assert.ok(isLog(times(9, () => '2024-03-05 10:15:30,123 INFO  [com.shop.Cart] (main) Added')));
  });

  const others: Record<string, LogInput> = {
    'an empty file': '',
    'a binary file': Uint8Array.from({ length: 50_000 }, (_, n) => (n * n * 31 + n) % 251),
    'an access log': times(9, () => '192.0.2.1 - - [05/Mar/2024:10:15:30 +0000] "GET /?level=1 HTTP/1.1" 200 5 "-"'),
    'JSON data': times(9, (n) => `{"id":${n},"message":"hello"}`),
  };
  for (const [name, input] of Object.entries(others)) it(`turns down ${name}`, () => assert.ok(!isLog(input)));
});
