import assert from 'node:assert/strict';
import fc from 'fast-check';
import { TokenKind, tokensOf, withoutMeasures } from '../../src/core/syntax/tokens';
import { uuid } from '../support/lines';

const tokens = (text: string) => tokensOf(text).flatMap(({ kind, text }) => (text ? `${TokenKind[kind]} ${text}` : []));

describe('tokens', () => {
  const examples = {
    Word: ['ready', 'max_size', 'example.com', 'Größe', 'deadbeefcafebabe'],
    Name: ['worker-0', 'leader-election', 'v1.29.3', '10.0.0.7', '500m', '2Gi', 'abc123'],
    Count: ['0', '137', '9999', '-1'],
    Number: ['10000', '0.25', '1709632800'],
    Duration: ['30s', '1.5ms', '12µs', '12\\u00b5s', '1h2m3s', '-5s', '250 ms', '3 seconds'],
    Time: ['2024-03-05T10:00:00Z', '2024-03-05 10:00:00.5 +0000 UTC m=+1.25', '10:15:30.123'],
    Id: [uuid(7), '0xc000123abc', '9f86d081884c7d65', '12345678901234567890', 'alpha.17b9d2f0c1a2b3c4'],
  };
  for (const [kind, texts] of Object.entries(examples))
    it(`know a ${kind}`, () => {
      for (const text of texts) assert.deepEqual(tokens(`(${text}).`), [`${kind} ${text}`]);
    });

  it('end at punctuation and at escapes', () => {
    assert.deepEqual(tokens('demo/pod-1:80\\nup \\u003cnil\\u003e'), [
      'Word demo',
      'Name pod-1',
      'Count 80',
      'Word up',
      'Word nil',
    ]);
  });

  it('take a number after # for a serial', () => assert.deepEqual(tokens('#7'), ['Number 7']));

  it('keep counts and names when measures are left out', () => {
    assert.equal(withoutMeasures('3 of worker-0 in 1.5s at 10:15:30'), '3 of worker-0 in … at …');
  });

  it('add up to their text', () => {
    const scraps = fc.constantFrom(...Object.values(examples).flat(), ...' .-:\\"#(é', '\\u00', 'time.Date(');
    fc.assert(
      fc.property(fc.array(scraps), (parts) => {
        const whole = parts.join('');
        assert.equal(
          tokensOf(whole)
            .map(({ before, text }) => before + text)
            .join(''),
          whole,
        );
      }),
      { seed: 20240305, numRuns: 1000 },
    );
  });
});
