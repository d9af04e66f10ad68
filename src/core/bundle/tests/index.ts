import { linesOf, readConsole, undecorated } from './console';
import type { FailedTest, Found } from './failed-test';
import { readGinkgoJson, readGoTestJson } from './json-reports';
import { readJunit } from './junit';

/** The failed tests in one file of Ginkgo, JUnit or `go test` output. It throws on a damaged report. */
export function readFailedTests(file: string, text: string): FailedTest[] {
  return find(text).map((test) => ({ ...test, file }));
}

function find(text: string): Found[] {
  if (/^\s*<(?:\?xml|testsuite)/.test(text)) return readJunit(undecorated(text));
  if (/^\s*\[\s*\{\s*"Suite/.test(text)) return readGinkgoJson(text);
  return /^\{(?:"Time":"[^"]*",)?"Action":"/m.test(text) ? readGoTestJson(linesOf(text)) : readConsole(text);
}
