import assert from 'node:assert/strict';
import { overviewOf } from '../../src/core/present/overview';
import { shortenedError } from '../../src/core/present/words/error-text';
import { analyse } from '../support/analyse';
import { failure, klog, reconcile, steady, times } from '../support/lines';

const overview = (lines: string[]) => overviewOf(analyse(lines).whole()).map(({ text }) => text);
const failing = (from: number, count: number, name: string, error: string) =>
  times(count, (n) => reconcile(from + n * 30, name, failure(error)));

describe('the overview', () => {
  it('names the object and the root cause first, and then what is over', () => {
    const lines = overview([
      ...failing(0, 40, 'alpha', 'the gate is shut'),
      ...steady(1200, 2, 1),
      ...failing(1300, 4, 'beta', 'syncing: the tank is empty'),
    ]);
    assert.equal(lines[0], 'FAILING  beta: syncing: the tank is empty');
    assert.match(
      lines.join('\n'),
      /Still wrong\nerror .*tank is empty\n.*4 cycles failed.*\nOver\n.*gate is shut.*recovered/,
    );
  });

  it('is quiet once all is over', () => {
    assert.match(
      overview([...failing(0, 4, 'alpha', 'the gate is shut'), ...steady(120, 2, 1)])[0],
      /^QUIET .*1 problem is over/,
    );
  });

  it('is suspect where the log does not settle it', () => {
    const lines = [...times(50, (n) => klog(n * 30, 'tick')), klog(1500, 'the tank is empty', 'E')];
    assert.equal(overview(lines)[0], 'SUSPECT  the tank is empty');
  });

  it('does not vouch for text that it cannot read', () => {
    assert.match(overview(['dear diary', 'nothing happened'])[0], /nothing to judge by/);
  });

  it('puts a cause before its more frequent consequence', () => {
    const lines = times(20, (n) => [
      ...reconcile(n * 30, 'alpha', failure('the store is not ready')),
      ...(n % 2 === 1 ? reconcile(n * 30, 'store', failure('image name is malformed')) : []),
    ]);
    assert.match(overview(lines)[0], /^FAILING {2}store: image name is malformed \(\+1 more problem\)/);
  });

  it('fits one screen whatever the log, and counts what it leaves out', () => {
    const word = (n: number) => String.fromCharCode(97 + (n % 26), 97 + Math.floor(n / 26)).repeat(3);
    const lines = overview(
      times(4, (round) =>
        times(60, (n) =>
          reconcile(round * 30, `${'long-'.repeat(40)}${n}`, failure(`the ${word(n)} is ${'very '.repeat(90)}bad`)),
        ),
      ),
    );
    assert.ok(lines.length <= 25 && lines.every(({ length }) => length <= 160));
    assert.match(lines.at(-1)!, /and 54 more findings$/);
  });
});

describe('a shortened error', () => {
  const chain = 'syncing the widget: preparing the volume for the first start: calling the storage service: ';

  it('loses outer links, and keeps the first if there is room', () => {
    assert.equal(shortenedError(`${chain}the disk is full`, 50), 'syncing the widget: …: the disk is full');
    assert.equal(shortenedError(`${chain}the disk is full`, 20), '… the disk is full');
  });

  it('keeps the start of a root that has colons of its own', () => {
    const text = `${chain}pods "a" is forbidden: exceeded quota: small, requested: cpu=4, used: cpu=8, limited: cpu=8`;
    assert.match(shortenedError(text, 50), /^… exceeded quota: small/);
  });

  it('keeps the end of a root that is a chain itself', () => {
    const text = `${chain}dial tcp: lookup the-head-of-the-cluster.shop.svc: Temporary failure in name resolution`;
    assert.equal(shortenedError(text, 50), '… Temporary failure in name resolution');
  });

  it('loses the front of long names before any of their neighbours', () => {
    const text = 'User "system:serviceaccount:operators-of-widgets:manager" cannot list gadgets';
    assert.equal(shortenedError(text, 50), 'User "…:manager" cannot list gadgets');
  });
});
