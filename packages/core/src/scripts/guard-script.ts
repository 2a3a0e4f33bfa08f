import { runGuard } from '@touchstone/fixes';

// The entry of the script that `fix --apply` copies into a project. It is bundled as CommonJS.
void runGuard(__dirname).then(
  (code) => {
    process.exitCode = code;
  },
  (error: Error) => {
    // Other agents show a hook's failure and go on, but Copilot CLI refuses the call.
    if (!process.env.COPILOT_PROJECT_DIR) throw error;
    console.log(JSON.stringify({ type: 'progress', message: `Touchstone's guard did not run: ${error.message}` }));
  },
);
