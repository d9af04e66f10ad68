import { execFile } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { installFromConda } from '../../scripts/lib/conda.mjs';
import { freePort } from '../../scripts/lib/free-port.mjs';
import { type ProcessGroup, startGroup } from '../../src/engine/cluster/process-group';
import { eventually } from '../editor/support/eventually';

const START_MS = 90_000;

/** Prints the token in the file that it is given, as a cloud's login plugin would. */
const LOGIN_PLUGIN = `
  const token = require('node:fs').readFileSync(process.argv[1], 'utf8');
  if (!token) { console.error('Your session has expired.'); process.exit(1); }
  console.log(JSON.stringify({ apiVersion: 'client.authentication.k8s.io/v1', kind: 'ExecCredential', status: { token } }));`;

function install(program: string, condaPackage: string): string {
  const path = installFromConda(program, condaPackage);
  if (!path) throw new Error('The test against a real control plane needs micromamba on PATH.');
  return path;
}

/** A real etcd, API server and controller manager on loopback, with everything of theirs in one temporary folder. */
export class ControlPlane {
  readonly kubectl = install('kubectl', 'kubernetes-client');
  readonly readerToken = randomUUID();
  readonly #home = mkdtempSync(join(tmpdir(), 'loopfold-control-plane-'));
  /** The API server makes these for itself. */
  readonly tls = { cert: this.#path('apiserver.crt'), key: this.#path('apiserver.key') };
  /** kubectl's whole environment, as the user `reader`, who logs in through a plugin. */
  readonly env = { HOME: this.#home, KUBECONFIG: this.#path('reader') };
  readonly #running = new Map<string, ProcessGroup>();
  #apiServerFlags: Record<string, unknown> = {};

  async start(): Promise<void> {
    const loopback = async (scheme: string) => `${scheme}://127.0.0.1:${await freePort()}`;
    const [etcd, peer, server] = [await loopback('http'), await loopback('http'), await loopback('https')];
    const adminToken = randomUUID();
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    writeFileSync(this.#path('accounts.key'), privateKey.export({ type: 'pkcs1', format: 'pem' }));
    writeFileSync(this.#path('tokens'), `${adminToken},admin,1,system:masters\n${this.readerToken},reader,2\n`);
    this.#writeConfig('admin', server, { token: adminToken });
    this.#writeConfig('reader', server, {
      exec: {
        apiVersion: 'client.authentication.k8s.io/v1',
        interactiveMode: 'IfAvailable',
        command: process.execPath,
        args: ['--eval', LOGIN_PLUGIN, this.#path('session')],
      },
    });
    this.setSession(this.readerToken);

    this.#launch('etcd', 'etcd', {
      'data-dir': this.#path('etcd'),
      'listen-client-urls': etcd,
      'advertise-client-urls': etcd,
      'listen-peer-urls': peer,
      'initial-advertise-peer-urls': peer,
      'initial-cluster': `default=${peer}`,
    });
    this.#apiServerFlags = {
      'etcd-servers': etcd,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'secure-port': new URL(server).port,
      'endpoint-reconciler-type': 'none',
      'cert-dir': this.#home,
      'token-auth-file': this.#path('tokens'),
      'authorization-mode': 'RBAC',
      'service-account-issuer': server,
      'service-account-key-file': this.#path('accounts.key'),
      'service-account-signing-key-file': this.#path('accounts.key'),
      'service-cluster-ip-range': '10.96.0.0/24',
      'kubelet-preferred-address-types': 'InternalIP',
    };
    await this.startApiServer();
    this.#launch('kube-controller-manager', 'kubernetes-server', {
      kubeconfig: this.#path('admin'),
      controllers: 'deployment,replicaset,serviceaccount',
      'leader-elect': false,
      'secure-port': 0,
    });
  }

  async startApiServer(): Promise<void> {
    const said = this.#launch('kube-apiserver', 'kubernetes-server', this.#apiServerFlags);
    await eventually(() => this.admin('get', '--raw=/readyz'), START_MS).catch((cause: unknown) => {
      throw new Error(`The API server did not start:\n${said()}`, { cause });
    });
  }

  async kill(program: string): Promise<void> {
    const { child, end } = this.#running.get(program)!;
    this.#running.delete(program);
    const hasEnded = child.exitCode !== null || child.signalCode !== null;
    end();
    if (!hasEnded) await once(child, 'exit');
  }

  async stop(): Promise<void> {
    await Promise.all([...this.#running.keys()].map((program) => this.kill(program)));
    rmSync(this.#home, { recursive: true, force: true, maxRetries: 10 });
  }

  /** The token that the login plugin hands out. With none, it fails. */
  setSession(token: string): void {
    writeFileSync(this.#path('session'), token);
  }

  async admin(...args: string[]): Promise<string> {
    const env = { ...this.env, KUBECONFIG: this.#path('admin') };
    return (await promisify(execFile)(this.kubectl, args, { env })).stdout;
  }

  async create(manifest: object): Promise<void> {
    writeFileSync(this.#path('manifest.json'), JSON.stringify(manifest));
    await this.admin('create', '--validate=false', `--filename=${this.#path('manifest.json')}`);
  }

  /** Returns a way to read the end of its log. */
  #launch(program: string, condaPackage: string, flags: Record<string, unknown>): () => string {
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${String(value)}`);
    const group = startGroup(install(program, condaPackage), args, { HOME: this.#home });
    this.#running.set(program, group);
    let said = '';
    group.child.stdout.resume();
    group.child.stderr.on('data', (text) => (said = `${said}${text}`.slice(-2000)));
    return () => said;
  }

  #writeConfig(name: string, server: string, user: object): void {
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': 'test',
      clusters: [{ name: 'test', cluster: { server, 'certificate-authority': this.tls.cert } }],
      users: [{ name, user }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: name, namespace: 'operators' } }],
    };
    writeFileSync(this.#path(name), JSON.stringify(config));
  }

  #path(name: string): string {
    return join(this.#home, name);
  }
}
