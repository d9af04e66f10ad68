import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { maskedEntry } from '../../src/core/redact/masked-entry';
import { maskSecrets } from '../../src/core/redact/secrets';
import { analyse } from '../support/analyse';
import { klog, zap } from '../support/lines';

const SECRET = ['Wv7nQp3Lk', '9Tz4Hd8Rm'].join('');
const bytes = [...Buffer.from(SECRET)];
/** What the marks in `secret-shapes.txt` stand for. */
const SPELLINGS = {
  '§B': btoa(SECRET),
  '§D': `[${bytes.join(' ')}]`,
  '§C': bytes.join(', '),
  '§X': bytes.map((byte) => `0x${byte.toString(16)}`).join(', '),
  '§': SECRET,
};
const traces = Object.values(SPELLINGS).flatMap((spelling) => [spelling.slice(1, 11), spelling.slice(-11, -1)]);

describe('secrets as operators log them', () => {
  for (const shape of readFileSync(join(__dirname, 'secret-shapes.txt'), 'utf8').trim().split(/\r?\n/))
    it(`are masked in ${shape}`, () => {
      const text = shape.replaceAll('↵', '\n').replace(/§[BDCX]?/g, (mark) => SPELLINGS[mark as '§']);
      const errors = [text, `server said ${JSON.stringify(text)}`].map((error) => zap(0, 'failed', { error }, 'error'));
      for (const line of [klog(0, text), zap(0, text), ...errors]) {
        const views = analyse([line]);
        // The report alone could hide a leak by cutting the record short.
        const shown = views.report(views.whole(), 'utc', true) + JSON.stringify(maskedEntry(views.analysis.log, 0));
        assert.ok(!traces.some((trace) => shown.includes(trace)), shown);
      }
    });

  const random = SECRET.repeat(2);
  const certificate = `-----BEGIN CERTIFICATE-----\n${random}\n-----END CERTIFICATE-----`;
  for (const text of [
    'secret "db-login" not found',
    'cannot get secret demo/web-tls: AccessDeniedException: 403',
    'saved secret demo/web-tls: map[example.com/owner:gears]',
    'clientSecret:\n  key: ""',
    'watching (*v1.Secret=&{{ } <nil>})',
    'apiKeys=[ApiVersion(apiKey=0, minVersion=0)]',
    'reason FailedToRetrieveImagePullSecretForV1Beta2',
    'pulling gears:1.2@sha256:1234 failed',
    'ports [80 443 81 82 83 84 85 86]',
    'DB_PASSWORD is not set',
    'join with rke2 agent -t ${NODE_TOKEN}',
    `request id: ${random}`,
    `created role olm.og.demo.admin-${random}`,
    certificate,
    `caBundle: ${btoa(certificate)}`,
  ])
    it(`are not seen in ${JSON.stringify(text.slice(0, 60))}`, () => assert.equal(maskSecrets(text), text));

  it('are masked behind a certificate in one bundle', () => {
    const key = `-----BEGIN PRIVATE ${'KEY'}-----\n${SECRET}`;
    assert.equal(maskSecrets(`read ${btoa(`${certificate}\n${key}`)}`), 'read [masked]');
  });
});
