// Preloaded into every thread: appends the inode of each synced file to the file that FSYNC_LOG names.
const fs = require('node:fs');

const { fsyncSync } = fs;
fs.fsyncSync = (descriptor) => {
  fsyncSync(descriptor);
  fs.appendFileSync(process.env.FSYNC_LOG, `${fs.fstatSync(descriptor).ino}\n`);
};
