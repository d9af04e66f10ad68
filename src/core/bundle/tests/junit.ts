import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { earliestOf, latestOf } from '../cluster-state';
import { type Found, lineAt, messageOf } from './failed-test';
import { ginkgoTimeIn, specNameOf } from './ginkgo';
import { reasonIn, withoutParents } from './go-test';

const TEST_CASE = /<testcase\b(?:[^>"]|"[^"]*")*?(?:\/>|>[^]*?<\/testcase>)/g;

/** Only failed cases are parsed, since a report can hold every test's whole output. */
export function readJunit(xml: string): Found[] {
  let [position, line] = [0, 1];
  const tests = [...xml.matchAll(TEST_CASE)]
    .filter(([element]) => /<(?:failure|error)\b/.test(element))
    .flatMap(({ 0: element, index }): Found[] => {
      const { attributes, children } = parseXml(element).root!;
      const childNamed = (...names: string[]): XmlElement | undefined =>
        children.find((child): child is XmlElement => child instanceof XmlElement && names.includes(child.name));
      const failure = childNamed('failure', 'error');
      if (!failure) return [];
      const { message = '' } = failure.attributes;
      // A case has only a duration, and cases may run side by side, so only Ginkgo's timeline tells when it ran.
      const times = `${failure.text}\n${childNamed('system-err')?.text ?? ''}`.split('\n').map(ginkgoTimeIn);
      const failed = ginkgoTimeIn(failure.text);
      const said = message.length > 'Failed'.length ? message : failure.text.replace(/^\[[A-Z]+\] |\nIn \[[^]*/g, '');
      line += lineAt(xml.slice(position, index), Infinity) - 1;
      position = index;
      return [
        {
          name: specNameOf(attributes.name ?? ''),
          message:
            (said.includes('--- FAIL: ') && reasonIn(said.split('\n'))) || messageOf((said || message).split('\n')),
          from: earliestOf(times),
          to: Number.isNaN(failed) ? latestOf(times) : failed,
          hasZone: false,
          line,
        },
      ];
    });
  return withoutParents(tests);
}
