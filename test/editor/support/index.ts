import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { projectRoot } from '../../../scripts/lib/paths.mjs';

export { eventually } from './eventually';
export { editorPage, visibleLineNumbers, visibleWebview } from './screen';
export { projectRoot };

const sharedLogsFolder = join(projectRoot, '..', 'shared', 'logs');

/** Real operator logs, which are kept beside the checkout and not in it. */
export const sharedLogs: string | undefined = existsSync(sharedLogsFolder) ? sharedLogsFolder : undefined;

/** The open folder: empty at the start of a run, and removed after it. */
export const workspaceFolder: string = vscode.workspace.workspaceFolders![0].uri.fsPath;
