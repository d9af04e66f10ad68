import * as vscode from 'vscode';
import type { Zone } from '../core/present/words/times';

interface Settings {
  readonly detectLogs: boolean;
  readonly profiles: readonly unknown[];
  readonly times: Zone;
  readonly hiddenFields: readonly string[];
  readonly maskSecrets: boolean;
  readonly kubectlPath: string;
}

/** The manifest supplies the defaults, and keeps an untrusted workspace from setting the risky ones. */
export function setting<K extends keyof Settings>(key: K): Settings[K] {
  return vscode.workspace.getConfiguration('loopfold').get(key) as Settings[K];
}

export async function saveSetting<K extends keyof Settings>(key: K, value: Settings[K]): Promise<void> {
  await vscode.workspace.getConfiguration('loopfold').update(key, value, vscode.ConfigurationTarget.Global);
}
