// The visitor has a process of its own, so that its work is not counted as another player's wait.
import { once } from 'node:events';
import { VISITS } from './visits.js';

const answers = {};
const count = (answer) => void (answers[answer] = (answers[answer] ?? 0) + 1);
// Whatever becomes of one request, the rest go on.
process.on('unhandledRejection', (error) => count(error.message.slice(0, 100)));
process.on('disconnect', () => process.exit());

const [{ name, ...context }] = await once(process, 'message');
process.on('message', () => process.send(answers));
void VISITS[name]({ ...context, count });
