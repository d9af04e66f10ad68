import type { Analysis } from '../analysis/analysis';
import type { KubeObject } from '../analysis/kube-object';
import type { Pod } from '../analysis/lifecycle';
import { isOwnedBy } from '../analysis/objects';
import type { Criterion, Test } from './criterion';
import type { Search } from './search';
import { nameSearch } from './searches';

const POD = 'Pod';

type Named = Pick<KubeObject, 'kind' | 'namespace' | 'name'> & { readonly group?: string };

/**
 * An object's records and those of what it owns. Most of what is said of a pod is said in its owner's records,
 * so a pod is also searched for by name, as is a name that the analysis does not know.
 */
export function objectCriterion(value: string, analysis: Analysis): Criterion {
  const { list } = analysis.objects;
  const wanted = value.toLowerCase();
  const name = wanted.slice(wanted.lastIndexOf('/') + 1);
  const isWanted = (named: Named): boolean =>
    named.name.toLowerCase() === name && spellingsOf(named).some((spelling) => spelling.toLowerCase() === wanted);
  const objects = list.filter(isWanted);
  const pods = [...podsOf(analysis)].filter(isWanted);
  const isKnown = objects.length + pods.length > 0;
  const mayBePod = !isKnown || [...objects, ...pods].some(({ kind }) => kind === POD);
  const isOwn = belongsTo(objects, analysis);
  // A pod that the log gives only as a replica type and an index has records that do not name it.
  const ofPods = new Set(pods.flatMap(({ pod }) => [pod.first, ...pod.history.map(({ record }) => record)]));
  return {
    test: ofPods.size === 0 ? isOwn : (record) => isOwn(record) || ofPods.has(record),
    search: mayBePod ? podSearch(wanted, analysis) : undefined,
    knownNames: isKnown ? undefined : () => knownNames(analysis, value),
  };
}

function spellingsOf({ kind, group, namespace, name }: Named): string[] {
  const keys = namespace ? [name, `${namespace}/${name}`] : [name];
  const kinds = kind ? (group ? [`${kind}.${group}`, kind] : [kind]) : [];
  return [...keys, ...kinds.flatMap((prefix) => keys.map((key) => `${prefix}/${key}`))];
}

function* podsOf({ objects, states }: Analysis): Generator<Named & { pod: Pod }> {
  for (const object of objects.list) {
    const { namespace } = object;
    const lifecycle = states.lifecycleOf(object);
    if (!lifecycle) continue;
    for (const pod of [...lifecycle.formerPods, ...lifecycle.pods.values()])
      yield { kind: POD, namespace, name: pod.name, pod };
  }
}

function belongsTo(chosen: readonly KubeObject[], analysis: Analysis): Test {
  const { list, ofRecord } = analysis.objects;
  // One more place, so that a record with no object needs no check.
  const isChosen = new Uint8Array(list.length + 1);
  for (const object of chosen) isChosen[object.id + 1] = 1;
  for (const object of list)
    if (object.owner && chosen.some((owner) => isOwnedBy(object, owner))) isChosen[object.id + 1] = 1;
  return (record) => isChosen[ofRecord[record] + 1] === 1 || isChosen[analysis.objectIdOf(record) + 1] === 1;
}

/** Undefined if the value cannot be a pod's, such as one of another kind. */
function podSearch(wanted: string, analysis: Analysis): Search | undefined {
  const [, namespace, name] = /^(?:pod\/)?(?:([^/]+)\/)?([^/]+)$/.exec(wanted) ?? [];
  if (name === undefined) return undefined;
  const ofName = nameSearch(name);
  if (namespace === undefined) return ofName;
  const ofNamespace = nameSearch(namespace);
  return {
    ...ofName,
    inEntry: (entry, record) =>
      ofName.inEntry(entry, record) &&
      (analysis.objectOf(record)?.namespace === namespace || ofNamespace.inEntry(entry, record)),
  };
}

/** Each object and pod, spelled with about as many parts as the value has. */
function* knownNames(analysis: Analysis, value: string): Generator<string> {
  const parts = value.split('/').length;
  for (const group of [analysis.objects.list, podsOf(analysis)]) {
    for (const named of group) {
      const spellings = spellingsOf(named);
      const alike = spellings.filter((spelling) => spelling.split('/').length === parts);
      yield* alike.length > 0 ? alike : spellings.slice(-1);
    }
  }
}
