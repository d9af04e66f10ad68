import { saysFailure } from './failures';
import { builtInKind } from './kinds';

/** What part a message can play in the routine of starting and stopping. */
export enum Routine {
  None,
  StartUp,
  Shutdown,
  /** It reports a failure, or a change to the cluster or to data, so no routine may swallow it. */
  Work,
}

const WORK =
  /\b(?:delet|remov|migrat|upgrad|roll(?:ed|ing)|restor|evict|scal(?:ed|ing)|purg|drop|wip|kill|drain|revok|rotat(?:ed|ing))(?:e|ed|ing|ion|ped)?\b/i;
/** A start-up creates clients and servers too, so creating is work only if what follows is one of Kubernetes' kinds. */
const MAKING =
  /\b(?:(?:creat|updat)(?:ed|ing)|(?:patch|install)(?:ed|ing)|appl(?:ied|ying)) (?:an? |the )?(?:new )?(\w+?)s?\b(?! (?:informer|controller|watch|client|manager|provider|server))/i;
const SHUTDOWN =
  /\b(?:shut(?:ting)? ?down|stopp(?:ing|ed)|wait completed|workers finished|terminat(?:ing|ed)|exiting|received (?:sig|signal)\w*)\b/i;
const START_UP =
  /\b(?:start(?:ing|ed)?|regist(?:er|ering|ered)|listen(?:ing)?|serving|load(?:ing|ed)|initiali[sz]\w+|caches?|informers?|reflector|setting up|set up|enabl(?:ing|ed)|version|flag|feature ?gates?|leader|lease|webhook|watch(?:ing)?|using|running|ready|config(?:uration)?)\b/i;
const TRANSITION =
  /\b[A-Za-z]+:? (?:(?:changed|moved|transitioned) from "?[A-Za-z]+"? to "?[A-Za-z]+|[A-Za-z]+ -> [A-Za-z]+)\b/;
const MAX_LENGTH = 200;

/** The words in which a text says that something went from one state to another, as in `status: Old -> New`. */
export function transitionIn(text: string): string | undefined {
  return TRANSITION.exec(text.slice(0, 2 * MAX_LENGTH))?.[0];
}

export function routineOf(message: string): Routine {
  // Names such as `node-drain-controller` say nothing of what happened.
  const words = message.slice(0, MAX_LENGTH).replace(/(?<!\S)\S*\w[-/.=]\w\S*/g, '');
  if (WORK.test(words) || builtInKind(MAKING.exec(words)?.[1] ?? '') || saysFailure(words)) return Routine.Work;
  if (SHUTDOWN.test(words)) return Routine.Shutdown;
  return START_UP.test(words) ? Routine.StartUp : Routine.None;
}
