import * as vscode from 'vscode';
import type { Tone } from '../core/present/row-layout';

export const TONE_COLOURS: Record<Tone, vscode.ThemeColor> = {
  error: new vscode.ThemeColor('editorError.foreground'),
  warning: new vscode.ThemeColor('editorWarning.foreground'),
  plain: new vscode.ThemeColor('editor.foreground'),
};
