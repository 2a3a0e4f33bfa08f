import { runGuard } from '@touchstone/fixes';

// The entry of the script that `fix --apply` copies into a project. It is bundled as CommonJS.
void runGuard(__dirname).then((code) => {
  process.exitCode = code;
});
