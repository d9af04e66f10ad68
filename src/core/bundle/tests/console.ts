import type { Found } from './failed-test';
import { readGinkgoText } from './ginkgo';
import { readGoTestText } from './go-test';

/** Colour codes, and the times that CI services put before each line. */
// eslint-disable-next-line no-control-regex
const DECORATION = /\x1b\[[\d;]*m|^\d{4}-\d\d-\d\dT[\d:.]+Z /gm;

export function undecorated(text: string): string {
  return text.replace(DECORATION, '');
}

/** Lines as VS Code counts them. */
export function linesOf(text: string): string[] {
  return undecorated(text).split(/\r\n|\r|\n/);
}

/** The failed tests in what a test runner prints. */
export function readConsole(text: string): Found[] {
  const lines = linesOf(text);
  const specs = readGinkgoText(lines);
  // The Go test that runs a suite fails with it, and says nothing.
  return [...specs, ...readGoTestText(lines).filter(({ message }) => specs.length === 0 || message !== '')];
}
