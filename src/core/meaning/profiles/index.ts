import type { BuiltInProfile } from './built-in';
import { argoWorkflows } from './operators/argo';
import { flink } from './operators/flink';
import { helm } from './operators/helm';
import { jobSet } from './operators/jobset';
import { katib } from './operators/katib';
import { kubeflow } from './operators/kubeflow';
import { kubeRay } from './operators/kuberay';
import { kubernetes } from './operators/kubernetes';
import { kueue } from './operators/kueue';
import { leaderWorkerSet } from './operators/leader-worker-set';
import { operatorLifecycleManager } from './operators/olm';
import { paddle } from './operators/paddle';
import { spark } from './operators/spark';
import { strimzi } from './operators/strimzi';
import { tekton } from './operators/tekton';
import { volcano } from './operators/volcano';
import { type LoadedProfile, nativeMatcher } from './rulebook';

/** The first rule that matches is used, so the general wording of Kubernetes goes last. */
export const BUILT_IN_PROFILES: readonly (LoadedProfile & Pick<BuiltInProfile, 'checked'>)[] = [
  kubeflow,
  katib,
  kueue,
  jobSet,
  leaderWorkerSet,
  kubeRay,
  spark,
  volcano,
  argoWorkflows,
  tekton,
  paddle,
  flink,
  strimzi,
  helm,
  operatorLifecycleManager,
  kubernetes,
].map(({ checked, ...profile }) => ({ profile, checked, compile: nativeMatcher }));
