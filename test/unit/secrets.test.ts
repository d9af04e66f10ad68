import assert from 'node:assert/strict';
import fc from 'fast-check';
import { isSecretKey, maskSecrets } from '../../src/core/redact/secrets';

const S = 'Zq7' + 'xW9vLk2';
const LONG = S.repeat(4);
const pem = (edge: string) => `-----${edge} RSA PRIVATE` + ' KEY-----';
const quote = (text: string) => JSON.stringify(text);

const LEAKS = [
  `password=${S} user=ada`,
  `password="two ${S} words"`,
  `password='it''s ${S}'`,
  `password="a\\"${S}"`,
  `password=a,b&c;${S}`,
  `password=a{b}${S}`,
  `password=(${S}`,
  `db.password = two ${S}`,
  `PGPASSWORD=${S} psql`,
  `login failed with password: ${S} for ada`,
  `the admin password is ${S}`,
  `cannot use token: ${S} was revoked`,
  `{"clientSecret":"${S}","id":1}`,
  `{"apiKey": "${S}`,
  `{'api_key': '${S}'}`,
  `{"tokens":["a}","${S}"]}`,
  `{"auths":{"registry.example":{"auth":"${S}"}}}`,
  `"token"="${S}"`,
  `db:\n  password: two ${S}\n  port: 1`,
  `tls.key: |\n  first\n\n  ${S}\nport: 1`,
  `client-key-data: ${S}`,
  `"Loaded" token=<\n\t${S}\n >`,
  `&v1.Login{User:"ada", Password:"${S}"}`,
  `{User:ada Password:two ${S} Port:1}`,
  `&Login{User:ada,Password:${S},Port:1,}`,
  `map[token:${S}]`,
  `Config { token: Some("${S}") }`,
  `{"name":"DB_PASSWORD","value":"${S}"}`,
  `{"value":"${S}","name":"DB_PASSWORD"}`,
  `env:\n- name: API_TOKEN\n  value: ${S}\n`,
  `{name: X_PASSWORD, value: ${S}}`,
  `v1.EnvVar{Name:"AWS_SECRET_ACCESS_KEY", Value:"${S}"}`,
  `EnvVar{Name:DB_PASS,Value:${S},ValueFrom:nil,}`,
  `[{"op":"add","path":"/data/ca","value":"${S}"}]`,
  `run --password ${S} --port 1`,
  `run --from-literal=password=${S}`,
  `["--api-token","${S}"]`,
  `args:\n- --token\n- ${S}`,
  `curl -u ada:${S} example.com`,
  `mysql -u root -p${S}`,
  `https://example.com/a?x=1&access_token=${S}&y=2`,
  `https://example.com/a?x=1\\u0026sig=${S}`,
  `postgres://ada:${S}@db:5432/app`,
  `postgres://ada:a/b@${S}@db/app`,
  `redis://:${S}@cache`,
  `https://${LONG}@example.com/repo.git`,
  `ada:${S}@tcp(db:3306)/app`,
  `Server=db;Pwd=${S};Port=1`,
  `-H "Authorization: Token ${S}"`,
  `map[Authorization:[Negotiate ${S}]]`,
  `sent Cookie: a=1; session=${S}`,
  `sent Bearer ${S}`,
  `sent Basic ${S}==`,
  `got ${'ey' + 'J'}${LONG}.${LONG}.${S}`,
  `got ${'gh' + 'p_'}${LONG}`,
  `got ${'xo' + 'xb-'}${LONG}`,
  `${pem('BEGIN')}\nProc-Type: 4,ENCRYPTED\n${LONG}\n${pem('END')}`,
  `${pem('BEGIN')}\n${LONG}\n${S}`,
  `${LONG}\n${LONG}\n${pem('END')}`,
  `{"data":{"ca":"${S}"},"kind":"Secret"}`,
  `{"metadata":{"name":"db"},"data":{"url":"${S}"},"type":"Opaque"}`,
  `secret={"metadata":{"name":"db"},"data":{"url":"${S}"}}`,
  `kind: Secret\ndata:\n  a: b\n  url: ${S}\ntype: x`,
  `{"stringData":{"url":"${S}"}}`,
  `&Secret{Data:map[string][]byte{url: [${S}],},}`,
];

const ORDINARY = [
  'secret "db" not found',
  'secretName=tls tokenPath=/var/run/token',
  'cannot fetch token: Post "https://example.com:443/token": EOF',
  'failed to get secret: secrets "db" not found',
  'open /var/run/secrets/token: no such file or directory',
  'secret="demo/db" key=demo/alpha',
  '{"Secret":{"name":"db","namespace":"demo"}}',
  '{"secret":{"secretName":"tls"},"imagePullSecrets":[{"name":"hub"}]}',
  '{"name":"DB_PASSWORD","valueFrom":{"secretKeyRef":{"name":"db","key":"password"}}}',
  '{"automountServiceAccountToken":true,"token":""}',
  'token= user=ada',
  'invalid bearer token, Basic authentication is off',
  'pull https://example.com:5000/app@sha256:0123abcd',
  'token.go:12] bypass=1 passed=3',
  '{"kind":"ConfigMap","data":{"mode":"fast"}}',
  'volumes:\n- secret:\n    secretName: tls',
];

describe('maskSecrets', () => {
  for (const leak of LEAKS) {
    it(`masks ${quote(leak.replaceAll(S, '…'))} at each escape depth`, () => {
      for (let text = leak, depth = 0; depth < 4; depth++, text = `msg=${quote(text)}`) {
        assert.ok(!maskSecrets(text).includes(S), maskSecrets(text));
      }
      assert.ok(!maskSecrets(leak.replaceAll('\n', '⏎')).includes(S));
    });
  }

  it('leaves ordinary lines alone', () => {
    for (const line of ORDINARY) for (const text of [line, quote(line)]) assert.equal(maskSecrets(text), text);
  });

  it('keeps what surrounds a secret', () => {
    assert.equal(maskSecrets(`a=1 password=${S} b=2`), 'a=1 password=[masked] b=2');
    assert.equal(maskSecrets(quote(`{"token":"${S}\\\\","b":2}`)), quote('{"token":"[masked]","b":2}'));
    assert.equal(maskSecrets(`m=${quote(`a: 1\ntoken: ${S}`)} b=2`), 'm="a: 1\\ntoken: [masked]" b=2');
    assert.equal(maskSecrets(`https://ada:${S}@db/a?token=${S}&b=2`), 'https://ada:[masked]@db/a?token=[masked]&b=2');
    assert.equal(maskSecrets(`key ${'AK' + 'IA'}${'Q7'.repeat(8)} used`), 'key [masked] used');
  });

  it('masks any JSON string under a secret key', () => {
    fc.assert(
      fc.property(fc.string(), fc.string(), fc.nat(3), (before, after, depth) => {
        let text = JSON.stringify({ password: before + S + after });
        for (let level = 0; level < depth; level++) text = quote(text);
        return !maskSecrets(text).includes(S);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('takes linear time', () => {
    const units = ['\\', '"', 'a', ' ', '-', 'token=', 'token:{', 'token="', 'value=', 'value:"', 'data:\n', '://a:'];
    for (const unit of [...units, 'eyJ', '--token ', 'name:a\\', 'secret=a/', pem('BEGIN'), 'token:{name:', 'login ']) {
      const start = performance.now();
      maskSecrets(`secret name:${unit.repeat(500_000 / unit.length)}`);
      assert.ok(performance.now() - start < 3000, unit);
    }
  });
});

describe('isSecretKey', () => {
  it('tells a secret from the name of one', () => {
    for (const key of ['password', 'DB_PASS', 'clientSecret', 'x-api-key', 'tls.key', '.dockerconfigjson']) {
      assert.ok(isSecretKey(key), key);
    }
    for (const key of ['key', 'secretName', 'secretKeyRef', 'tokenFile', 'bypass', 'author', 'imagePullSecrets']) {
      assert.ok(!isSecretKey(key), key);
    }
  });
});
