// Runs the embedded database in a process of its own, until its parent disconnects.
import './quick-start.js';
import { startEmbedded } from '#nertz/embedded';

const [folder, user] = process.argv.slice(2);
// Root may write anywhere.
if (user === 'unprivileged' && process.getuid() === 0) process.setuid(65534);

const signals = () => process.eventNames().filter((name) => String(name).startsWith('SIG'));
try {
  const { url, stop } = await startEmbedded(folder);
  process.once('disconnect', () => void stop());
  process.send({ url, signals: signals() });
} catch (error) {
  process.send({ error: `${error.name}: ${error.message}` }, () => process.disconnect());
}
