import assert from 'node:assert/strict';
import { analyse } from '../support/analyse';
import { klog, times, zap } from '../support/lines';
import { cycles, loose, probes, rounds } from '../support/repeats';

const STEM = ['Zq', 'xKw'].join('');
const secret = (n: number | string) => `${STEM}${n}Rv8tLm2Yp`;
const padding = 'and so on '.repeat(20);

function reportOf(log: string[], masks: boolean): string {
  const views = analyse(log);
  return views.report(views.whole(), 'utc', masks);
}

describe('a masked report', () => {
  const rotated = (n: number) => secret(n < 6 ? 1 : 2);
  const logs: Record<string, string[]> = {
    'a changed field': probes(10, (n) => ({ password: rotated(n) })),
    'a changed word': loose(10, (n) => `login with password=${rotated(n)} done`),
    'a change deep in a field': probes(10, (n) => ({ spec: { a: padding, password: rotated(n), z: padding } })),
    'a change in a URL': cycles(10, (n) => [`${padding}postgres://bob:${rotated(n)}@db.example/shop ${padding}`]),
    'a change in a body': times(10, (n) => [klog(n * 30, 'settings'), '  user: bob', `  password: ${rotated(n)}`]),
    'a value that goes': loose(
      10,
      (n) => `login ${padding}${n < 6 ? `password=${secret(1)} ` : ''}done password=${secret(2)}`,
    ),
    'a list of noisy values': probes(20, (n) => ({ password: secret(n) })),
    'a list of noisy words': loose(20, (n) => `login with password=${secret(n)} done`),
    'a list of values in a wave': rounds(3, (_, name) => ({ password: secret(name) })),
    'rows that look alike': ['one', 'two'].map((word, n) => zap(n * 60, `${padding}${word} password=${secret(n)}`)),
    'data beside its kind': [zap(0, 'applied', { kind: 'Secret', data: { url: secret(1) } })],
    'a value beside its name': [zap(0, 'set', { variable: 'SMTP_PASSWORD', newValue: secret(1) })],
    'a manifest whose kind comes last': [klog(0, 'refused:'), 'data:', `  url: ${secret(1)}`, 'kind: Secret'],
    'a value under its key': [klog(0, 'the new password:'), `  ${secret(1)}`],
    'the name of an object': [0, 1].map((n) =>
      zap(n, 'seen', { namespace: 'demo', name: `acme_${secret(1).repeat(2)}` }),
    ),
    'the slowest record': cycles(20, (n) => [
      ['sent', { password: secret(1), latency: n === 9 ? '48s' : `${10 + n}ms` }],
      'wrote the status',
      'cleaned the cache',
    ]),
  };
  for (const [name, log] of Object.entries(logs))
    it(`leaks nothing through ${name}`, () => {
      assert.ok(reportOf(log, false).includes(STEM));
      assert.doesNotMatch(reportOf(log, true), new RegExp(`${STEM}|Rv8t`));
    });

  it('keeps names, switches and causes', () => {
    const fields = { secret: 'demo/web-tls', useToken: false, error: 'renewing token: 403 Forbidden' };
    const log = [zap(0, 'cannot log in', { level: 'error', namespace: 'demo', name: 'db-password', ...fields })];
    assert.doesNotMatch(reportOf(log, true), /\[masked/);
  });

  it('does not list a secret in the place where a like record has a harmless word', () => {
    const log = loose(
      20,
      (n) => `the request has header ${n === 0 ? 'Accept' : 'Bearer'} ${secret(n).repeat(2)} set on it`,
    );
    assert.doesNotMatch(reportOf(log, true), new RegExp(`${STEM}[1-9]`));
  });
});
