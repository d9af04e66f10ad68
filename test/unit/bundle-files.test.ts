import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { placementOf, stemOf } from '../../src/core/bundle/layouts';
import { bytesOf } from '../support/analyse';
import { type Files, jsonOf, listOf, logPath, loopfold, pod, printed, tarOf, zipOf } from '../support/bundles';
import { failure, klog, reconcile, steady, text, times } from '../support/lines';
import { scratchFolder } from '../support/scratch';

const broken = times(6, (n) => reconcile(n * 30, 'alpha', failure('the ledger is locked by its owner')));
const FILES: Files = {
  [`gather/${logPath('cook-0')}`]: broken,
  [`gather/${logPath('waiter-0')}`]: steady(0, 6, 1),
  'gather/namespaces/demo/core/pods.json': listOf([pod('cook-0'), pod('waiter-0')]),
};
/** Lines that do not shrink, so that a cut falls where it is meant to. */
const noisy = (count: number) =>
  times(count, (n) => klog(n, `tick ${createHash('sha1').update(`${n}`).digest('hex')}`));
const binary = Uint8Array.from({ length: 3000 }, (_, n) => (n * 37) % 251);
const namesOf = ({ components }: { components: { name: string }[] }) => components.map(({ name }) => name).sort();

describe("a bundle's files", () => {
  const { pathOf, write } = scratchFolder();
  const folderOf = (files: Files) => {
    for (const [name, content] of Object.entries(files)) write(`in/${name}`, content);
    return pathOf('in');
  };

  it('give the same result as a folder, in any archive, and through a pipe', async () => {
    const expected = printed(['--json', folderOf(FILES)]);
    assert.deepEqual(namesOf(JSON.parse(expected)), ['demo/cook-0/app', 'demo/waiter-0/app']);
    const tar = await tarOf(FILES);
    const packed = {
      'a.tar': tar,
      'a.tgz': gzipSync(tar),
      'a.zip': zipOf(FILES),
      'no-name': zipOf({ 'a.tgz': gzipSync(tar) }),
    };
    for (const [name, bytes] of Object.entries(packed)) {
      assert.equal(printed(['--json', write(name, bytes)]), expected, name);
      assert.equal(printed(['--json', '-'], bytes), expected, name);
    }
  });

  it('print the overview alone, and rows on request', () => {
    const folder = folderOf(FILES);
    assert.equal(printed([folder]), printed(['--overview', folder]));
    assert.match(printed([folder]), /^FAILING {2}cook, alpha: the ledger is locked/);
    assert.match(printed(['--rows', folder]), /cook-0[^]*waiter-0/);
    assert.doesNotMatch(printed(['--component', 'waiter', folder]), /ledger|cook/);
    assert.match(
      loopfold(['--component', 'chef', folder]).stderr,
      /no log of a component named chef; it has cook, waiter/,
    );
    assert.equal(loopfold(['--check', folder]).status, 1);
  });

  it('are read from zstd, and refused by name in a packing that is not read', () => {
    const content = bytesOf(steady(0, 1, 1).slice(0, 1));
    // One frame of one block that is stored as it is.
    const block = (content.length << 3) | 1;
    const zstd = Buffer.concat([
      Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, content.length, block & 255, block >> 8, 0]),
      content,
    ]);
    assert.equal(jsonOf(write('a.log.zst', zstd)).records, 1);
    assert.match(loopfold([write('a.tar.xz', Buffer.from('fd377a585a000004', 'hex'))]).stderr, /packed with xz/);
    assert.match(loopfold([write('a.bin', binary)]).stderr, /a\.bin is binary/);
  });

  it('are a dump of the cluster in one stream, with its own line numbers', () => {
    const section = (name: string, lines: string) =>
      `==== START logs for container app of pod demo/${name} ====\n${lines}==== END logs for container app of pod demo/${name} ====\n`;
    const head =
      listOf([], 'NodeList') +
      listOf([pod('cook-0'), pod('waiter-0')], 'PodList') +
      section('waiter-0', klog(0, 'no end of line'));
    const dump = head + section('cook-0', text(broken));
    const result = jsonOf(write('dump.txt', dump));
    assert.deepEqual(
      [namesOf(result), result.pods.all, result.records],
      [['demo/cook-0/app', 'demo/waiter-0/app'], 2, 13],
    );
    assert.equal(dump.split('\n')[result.findings[0].line - 1], broken[1]);
    assert.equal(JSON.parse(printed(['--json', '-'], dump)).verdict, 'failing');
  });

  it('are chosen by content, and all the rest are accounted for', () => {
    const result = jsonOf(
      folderOf({
        'kcm copy.log': steady(0, 3, 1),
        'scaler.json': steady(10, 3, 2),
        'mpi.log.old': gzipSync(text(steady(20, 3, 3))),
        'mpi.log': Buffer.from(`\ufeff${text(steady(200, 3, 3))}`, 'utf16le'),
        'core.dump': binary,
        'values.yaml': 'kind: Chart\n',
        'secrets/db.yaml': 'kind: Secret\n',
        'empty.log': '',
      }),
    );
    assert.deepEqual(namesOf(result), ['kcm copy', 'mpi', 'scaler']);
    assert.equal(result.records, 36);
    assert.deepEqual(
      result.leftOut.map(({ reason }: { reason: string }) => reason),
      ['binary', 'empty', 'secret', 'other'],
    );
    assert.match(result.notes.join(), /^4 files left out/);
  });

  it('count once where they are copies or overlap', () => {
    const lines = noisy(100);
    const result = jsonOf(
      folderOf({
        'a.log': lines.slice(0, 60),
        'a (1).log': lines.slice(0, 60),
        'part.log': lines.slice(10, 20),
        'later.log': lines.slice(40),
      }),
    );
    assert.deepEqual([result.records, result.components.length], [100, 1]);
  });

  it('are kept apart where two pods say the same', () => {
    const folder = folderOf({ [logPath('cook-0')]: noisy(20), [logPath('cook-1')]: noisy(20) });
    assert.equal(jsonOf(folder).records, 40);
  });

  it("are joined to a pod whose name is in an unknown layout's path", () => {
    const folder = folderOf({ 'out/logs_cook-0_app.txt': broken, 'state/everything': listOf([pod('cook-0')]) });
    assert.deepEqual(namesOf(jsonOf(folder)), ['demo/cook-0/app']);
  });

  for (const [format, packed] of Object.entries({
    'tar.gz': async (files: Files) => gzipSync(await tarOf(files)),
    zip: zipOf,
  }))
    it(`give what can be read of a ${format} that is cut off`, async () => {
      const bytes = await packed({ 'a.log': broken, 'b.log': noisy(8000) });
      const { components, notes } = jsonOf(write(`cut.${format}`, bytes.subarray(0, bytes.length >> 1)));
      assert.equal(components[0].records, broken.length);
      assert.ok(components[1].records > 3000 && components[1].records < 4100, `${components[1].records} records`);
      assert.match(notes.join(), /could not be read in full/);
    });

  it('go on past a bad member', async () => {
    const files = {
      'a.log.gz': Buffer.from('\x1f\x8bnot gzip', 'latin1'),
      'b.log': broken,
      'pods.json': listOf([pod('cook-0'), pod('cook-1')]).slice(0, -40),
    };
    const { notes, verdict, pods } = jsonOf(write('bad.tar', await tarOf(files)));
    assert.deepEqual([verdict, pods.all], ['failing', 1]);
    assert.match(notes.join('\n'), /a\.log\.gz could not be read[^]*pods\.json could not be read/);
  });

  it('are never written out or followed, whatever their names', async () => {
    const outside = write('outside.log', steady(0, 3, 1));
    const files = { '../../climbed.log': broken, '/rooted\x1b[2J.log': steady(0, 2, 1) };
    for (const bytes of [await tarOf(files, { 'link.log': outside }), zipOf(files)]) {
      const archive = write('deep/er/bundle', bytes);
      const result = jsonOf(archive);
      assert.deepEqual([namesOf(result)[0], result.records], ['climbed', broken.length + 6]);
      assert.ok(!printed([archive, '--findings']).includes('\x1b'));
      assert.deepEqual([existsSync(pathOf('climbed.log')), readdirSync(pathOf('deep/er'))], [false, ['bundle']]);
    }
  });

  it("follow a folder's link only out of the folder, and only to a log", () => {
    const folder = folderOf({ 'a.log': broken });
    symlinkSync(pathOf('in/a.log'), pathOf('in/again.log'));
    symlinkSync(write('elsewhere.log', steady(0, 3, 1)), pathOf('in/b.log'));
    symlinkSync(write('private', 'no log'), pathOf('in/c.log'));
    assert.deepEqual(namesOf(jsonOf(folder)), ['a', 'b']);
  });

  describe('past a limit', () => {
    const refusal = (bytes: Uint8Array) => {
      const { status, stderr } = loopfold([write('bundle', bytes)], '', ['--max-old-space-size=64']);
      assert.equal(status, 2);
      return stderr;
    };
    /** Gzip members can be joined, so that no test has to pack what it unpacks to. */
    const bomb = () => Buffer.concat(new Array(600).fill(gzipSync(Buffer.alloc(1 << 20, 'tick\n'))));

    it('are refused by what an entry says that it holds', async () => {
      const tar = await tarOf({ 'a.log': 'x' });
      tar.write('77777777777', 124);
      const sum = tar
        .subarray(0, 512)
        .fill(' ', 148, 156)
        .reduce((all, byte) => all + byte, 0);
      tar.write(`${sum.toString(8).padStart(6, '0')}\0`, 148);
      assert.match(refusal(tar), /over the limit on expansion/);
    });

    it('are refused by what they turn out to hold', async () => {
      assert.match(refusal(await tarOf({ 'a.log.gz': bomb() })), /over the limit on expansion/);
    });

    it('are refused for their number', async () => {
      const links = await tarOf({}, Object.fromEntries(times(1000, (n) => [[`link-${n}`, 'a.log']])));
      const thousand = gzipSync(links.subarray(0, 1000 * 512));
      assert.match(refusal(Buffer.concat(new Array(201).fill(thousand))), /limit of 200,000 files/);
    });

    it('are refused for too many layers', () => {
      let bytes = zipOf({ 'a.log': broken });
      for (let layer = 0; layer < 8; layer++) bytes = zipOf({ 'inner.zip': bytes });
      assert.match(refusal(bytes), /layers of packing/);
    });
  });
});

describe('layouts', () => {
  const PATHS = [
    'x/namespaces/demo/pods/cook-0/app/app/logs/previous.insecure.log',
    'namespaces/demo/pods/cook-0/app/app/logs/rotated/0.log.20240305-101530.gz',
    'east/namespaces/demo/pods/cook-0/app/current.log',
    'b/cluster-resources/pods/logs/demo/cook-0/app-previous.log',
    `node/pods/demo_cook-0_${'a1'.repeat(16)}/app/3.log`,
    `node/containers/cook-0_demo_app-${'b2'.repeat(32)}.log`,
    'logs/demo/cook-0/app.log.1',
  ];
  for (const path of PATHS)
    it(`know whose log ${path} is`, () => {
      const { namespace, pod, container } = placementOf(path)!;
      assert.deepEqual([namespace, pod, container], ['demo', 'cook-0', 'app']);
    });

  it('give rotated and previous files one stem', () => {
    const names = ['a/op.log', 'a/op.log.2.gz', 'a/op-previous.log', 'a/op.log-20240305', 'a/op.log.old'];
    assert.deepEqual([...new Set(names.map(stemOf))], ['a/op']);
  });
});
