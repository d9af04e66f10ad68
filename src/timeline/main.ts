import { listenToKeys, listenToPointer } from './input';
import { Timeline } from './timeline';

const timeline = new Timeline(document.getElementById('timeline')!);
listenToKeys(timeline);
listenToPointer(timeline);
