import { type Incident, shareIn } from '../../bundle/incidents';
import type { BundleFinding } from '../../bundle/ranking';
import type { TestStory } from '../../bundle/tests/stories';
import { alarmOf, isWrong } from '../../findings/finding';
import type { Verdict } from '../../findings/verdict';
import { oneLine } from '../../syntax/payloads/printable';
import { differencesNode } from '../baseline/in-editor';
import { SECTIONS } from '../overview';
import { fixed, listOf, type NodeList, type TreeIcon, type TreeNode } from '../tree-node';
import { counted, formatCount } from '../words/units';
import { comparedBundle } from './compared';
import type { Leads } from './leads';
import { targetOf } from './overview';
import { componentOrder, describeSize } from './page';
import type { BundleWords } from './words';

const VERDICT_ICONS: Record<Verdict, TreeIcon> = { failing: 'error', suspect: 'warning', quiet: 'quiet' };
/** A longer list starts closed, so that the components stay in sight. */
const MAX_OPEN = 6;
/** A sidebar shows only the start of a label, so an error's root cause has to come early. */
const LABEL_LENGTH = 100;
const TOOLTIP_LENGTH = 400;

/** The job explorer of a bundle: failed tests, findings, incidents and components. */
export class BundleTree {
  readonly #words: BundleWords;
  readonly #leads: Leads;

  constructor(words: BundleWords, leads: Leads) {
    this.#words = words;
    this.#leads = leads;
  }

  root(): NodeList {
    const { tests, groups, incidents } = this.#words.bundle;
    const [wrong, unsettled, over, minor] = SECTIONS.map(({ title, takes }) => {
      const own = groups.filter(([first]) => takes(first));
      const nodes = listOf(own, (group, index) => this.#groupNode(group, index));
      return sectionNode(title, 'finding', nodes, own.length > 0 && isWrong(own[0][0]));
    });
    const testNodes = listOf(tests, (test, index) => this.#testNode(test, index));
    const incidentNodes = listOf(incidents, (incident, index) => this.#incidentNode(incident, index));
    return fixed([
      differencesNode(comparedBundle(this.#words, this.#leads)),
      sectionNode('Failed tests', 'test', testNodes, true),
      wrong,
      unsettled,
      sectionNode('Incidents', 'incident', incidentNodes, true),
      over,
      minor,
      this.#componentsNode(),
    ]);
  }

  #testNode(test: TestStory, index: number): TreeNode {
    const { name, message, novelties } = test;
    const lines = listOf(novelties, (novelty, number): TreeNode => ({
      key: String(number),
      label: novelty.text,
      description: `${this.#words.label(novelty.component)} · ${this.#words.time(novelty.time)} · logged only then`,
      icon: 'line',
      record: this.#leads.numberOf(targetOf(novelty)),
    }));
    return {
      key: String(index),
      label: name,
      description: this.#words.testTime(test),
      tooltip: `${oneLine(name)}\n${oneLine(message)}`,
      icon: 'failed',
      record: this.#leads.numberOf(targetOf(test)),
      children: lines.length > 0 ? () => lines : undefined,
    };
  }

  #groupNode(group: readonly BundleFinding[], index: number): TreeNode {
    const words = this.#words;
    const [first] = group;
    const member = (finding: BundleFinding, number: number): TreeNode => ({
      ...this.#findingNode([finding], number),
      label: words.subject(finding),
      description: words.extent([finding]),
    });
    return {
      ...this.#findingNode(group, index),
      label: words.point(first, LABEL_LENGTH),
      description: `${words.reach(group, 0)} · ${alarmOf(first)}`,
      children: group.length > 1 ? () => listOf(group, member) : undefined,
    };
  }

  #findingNode(group: readonly BundleFinding[], index: number): Omit<TreeNode, 'label'> {
    const [first] = group;
    return {
      key: String(index),
      tooltip: `${first.severity}, ${first.kind}\n${this.#words.finding(group)}`,
      icon: alarmOf(first),
      record: this.#leads.numberOf(targetOf(first)),
    };
  }

  #incidentNode(incident: Incident, index: number): TreeNode {
    const { from, to, isOngoing, components, source } = incident;
    const when = `${this.#words.span(from, to)}, ${isOngoing ? 'up to the end' : 'over'}`;
    return {
      key: String(index),
      label: this.#words.incident(incident, LABEL_LENGTH),
      description: when,
      tooltip: `${this.#words.incident(incident, TOOLTIP_LENGTH)}\n${when}`,
      icon: isOngoing ? 'warning' : 'over',
      record: this.#leads.numberOf({ component: components[0], source }),
      children: () =>
        listOf(components, (component) => {
          const part = shareIn(this.#words.bundle.components[component].digest!, incident);
          return {
            key: String(component),
            label: this.#words.label(component),
            description: this.#words.span(part.from, part.to),
            icon: 'line',
            record: this.#leads.numberOf({ component, source: part.source }),
          };
        }),
    };
  }

  #componentsNode(): TreeNode | false {
    const { components } = this.#words.bundle;
    const counts = (Object.keys(VERDICT_ICONS) as Verdict[]).flatMap((verdict) => {
      const { length } = components.filter((component) => component.verdict === verdict);
      return length > 0 ? `${formatCount(length)} ${verdict}` : [];
    });
    const node = (number: number): TreeNode => {
      const { name, verdict, findings } = components[number];
      return {
        key: String(number),
        label: this.#words.label(number),
        description: `${verdict} · ${describeSize(components[number])}`,
        tooltip: `${oneLine(name)}: ${verdict}${verdict === 'quiet' ? '' : `\n${findings[0].point}`}`,
        icon: VERDICT_ICONS[verdict],
        record: this.#leads.numberOf({ component: number }),
      };
    };
    return (
      components.length > 0 && {
        key: 'Components',
        label: 'Components',
        description: counts.join(', '),
        icon: 'kind',
        isOpen: true,
        children: () => listOf(componentOrder(this.#words), node),
      }
    );
  }
}

function sectionNode(title: string, unit: string, nodes: NodeList, mayOpen: boolean): TreeNode | false {
  return (
    nodes.length > 0 && {
      key: title,
      label: title,
      description: counted(nodes.length, unit),
      icon: 'findings',
      isOpen: mayOpen && nodes.length <= MAX_OPEN,
      children: () => nodes,
    }
  );
}
