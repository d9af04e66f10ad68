import type { Analysis } from '../analysis/analysis';
import { readConsole } from '../bundle/tests/console';
import type { Found } from '../bundle/tests/failed-test';
import { lastAtMost } from '../bytes/tables';
import { MAX_PARSED_BYTES } from '../limits';
import type { Finding } from './finding';

/** The tests that failed in a log that is a test runner's output. */
export function findFailedTests({ log }: Analysis): Finding<Found>[] {
  const marked = log.used.filter((number) => log.statements[number].traits.isFailedTest);
  return [...new Set(marked.map((number) => log.fileNumberOf(log.firstRecord[number])))].flatMap((number) => {
    const { source, size, table } = log.files[number];
    if (size > MAX_PARSED_BYTES) return [];
    const bytes = new Uint8Array(size);
    source.read(bytes, 0);
    return readConsole(new TextDecoder().decode(bytes)).map((test) => ({
      kind: 'test-failed',
      severity: 'error',
      standing: 'ongoing',
      isSymptom: false,
      object: undefined,
      cause: test.name,
      records: [
        log.recordAt(
          number,
          lastAtMost(table.count, (segment) => table.line[segment], test.line - 1),
        ),
      ],
      count: 1,
      recovered: undefined,
      details: test,
    }));
  });
}
