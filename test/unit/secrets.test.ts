import assert from 'node:assert/strict';
import fc from 'fast-check';
import { isSecretKey } from '../../src/core/redact/secret-keys';
import { maskSecrets } from '../../src/core/redact/secrets';

const S = 'Zq7' + 'xW9vLk2';
const LONG = S.repeat(4);
const pem = (edge: string) => `-----${edge} RSA PRIVATE` + ' KEY-----';
const quote = (text: string) => JSON.stringify(text);

const LEAKS = [
  `using credentials ada/${S}`,
  `Secret diff: {"dsn":"${S}"}`,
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
  ...['BILLING_KEY', 'rootpw', 'keystorepass', 'proxyauth', 'secret-id', 'HASH_SALT', 'secret'].map(
    (key) => `${key}=${S}`,
  ),
  `mailerKey: ${LONG}`,
  `[client.rgw]\n\tkey = ${LONG}==`,
  `varName=SMTP_PASSWORD varValue=${S}`,
  `spec.db.password: Invalid value: "${S}": too short`,
  `Secret "db" is invalid: data[url]: Invalid value: "${S}"`,
  `the password for user ada was set to ${S}`,
  `rejected token "${S}"`,
  `CREATE USER ada IDENTIFIED WITH native BY '${S}'`,
  `valkey-cli -p 6379 -a ${S} info`,
  `["redis-cli", "-a", "${S}"]`,
  `["mariadb-dump","-p${S}"]`,
  `mysql -p'two ${S}'`,
  `docker login -u ada -p ${S} registry.example`,
  `create secret generic db --from-literal=url=${S}`,
  `echo ${S} | docker login --password-stdin`,
  `PASSWORD_ADMIN=${S}`,
  `Password for ada: ${S}`,
  `tried credentials ada:${S}`,
  `DB_PASSWORD changed from ${S} to ${S}`,
  `{"name":"API_TOKEN","type":"text","value":"${S}"}`,
  `patch {"data":{"url":"${S}A="}}`,
  `sent header Authorization: Negotiate ${S}`,
  `mongosh --host db -u ada -p ${S}`,
  `ldapsearch -x -D cn=ada,dc=example -w ${S}`,
  `ipmitool -H bmc -U ada -P ${S} power on`,
  `openssl rsa -passin pass:${S}`,
  `keytool -list -storepass ${S}`,
  `expdp ada/${S}@orcl`,
  `rabbitmqctl add_user ada ${S}`,
  `htpasswd -nb ada ${S}`,
  `htpasswd -bc users ada ${S}`,
  `mc alias set store http://store:9000 ada ${S}`,
  `["curl","-u","ada:${S}"]`,
  `CONFIG SET requirepass ${S}`,
  `<adminPassword>${S}</adminPassword>`,
  `ada:$2y$10$${LONG}`,
  `got acme_live_${LONG}`,
  `POST https://example.com/api/webhooks/12/${LONG} failed`,
  `POST https://hooks.example.com/${LONG}`,
  `Secret(data={url=${S}}, kind=Secret)`,
  `{'data': {'url': '${S}'}, 'kind': 'Secret'}`,
  `secret db has data=${S}`,
  `secret db: data.url: ${S}`,
  `&{{ } {db demo} map[] map[url:${S}] Opaque}`,
  `map[string][]uint8{"url": []uint8("${S}")}`,
  `secret differs:\n@@ -2 +2 @@\n-  url: ${S}\n+  url: ${S}`,
  `secret differs:\n  map[string]string{\n+ \t"url": "${S}",\n  }`,
];

const ORDINARY = [
  'using credentials shop/db-login',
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
  'check did not pass: replicas must be positive',
  'getting credentials: ExpiredToken: it is too old',
  'exchanging token: invalid_grant',
  'renewing token: 403 Forbidden',
  'parsing token: audience does not match',
  'checking password: must have eight characters',
  'password authentication failed for user "ada"',
  'spec.password: Required value',
  'flag --token is required',
  'absent secrets: web-tls-2,db-login',
  'absent secrets: [web-tls-2 db-login]',
  'secret=webhook tlsSecret=web-tls existingSecret=db-login',
  'secretId=prod/db',
  'maxTokens=4096 secrets=3 auth=oidc',
  'token=/var/run/secrets/token PWD=/home/ada',
  'password=$(DB_PASSWORD)',
  'PUBLIC_KEY=abc TOPOLOGY_KEY=zone key=demo/web-7d9f8b6c5d-x2k4q',
  'Header(apiKey=FIND_COORDINATOR, version=3)',
  `{"data":{"notes":"${'and so on '.repeat(40)}secret"}}`,
  'did not pass: spec.size is immutable',
  'could not read password: resource name may not be empty',
  'credentials: SharedCredsLoad: failed',
  'missing secret: tls2',
  'dial tcp single-auth:8080: refused',
  'pull example.com/external-secrets:v0.9.1',
  '[{"name":"API_TOKEN"},{"type":"text","value":"a"}]',
  'proxy_pass=backend',
  'mysql -h db -P 3306',
  'docker run -u 1000:1000 -p 80:80 redis',
  'Post "https://webhook.demo.svc:443/validate-batch-v1alpha1-job?timeout=10s": EOF',
  'Secret has Labels:map[app:web]',
  'cannot read secret data: unexpected end of input',
  'ports [80 443 8080 9090] map[a:b]',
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

  it('masks bytes and base64 by what they hold', () => {
    assert.equal(maskSecrets('secret has [104 117 110 116]'), 'secret has [[masked]]');
    for (const hidden of [`users:\n- user:\n    token: ${S}`, `{"auths":{"r":{"auth":"${S}"}}}`, `ada:${S}`])
      assert.equal(maskSecrets(`read ${btoa(hidden)} twice`), 'read [masked] twice');
    const open = `read ${btoa('replicas: 3\nmode: fast')}`;
    assert.equal(maskSecrets(open), open);
  });

  it('masks the password of a URL that was cut short', () => {
    assert.equal(maskSecrets(`cannot reach postgres://ada:${S}`), 'cannot reach postgres://ada:[masked]');
    assert.equal(maskSecrets('cannot reach postgres://db:5432'), 'cannot reach postgres://db:5432');
  });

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
    for (const unit of [
      ...units,
      'eyJ',
      '--token ',
      'name:a\\',
      'secret=a/',
      pem('BEGIN'),
      'token:{name:',
      'mysql a,a,a ',
      'Labels:map[',
    ]) {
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
