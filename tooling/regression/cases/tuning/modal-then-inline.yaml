why: The agent builds what was asked; the person sees it and changes their mind.
covers: [change-of-mind]
findings: []
project: brightform
steps:
  - prompt: When someone deletes a form, ask for confirmation in a modal.
  - edit: src/lib/FormRow.svelte
    from: <button on:click={remove}>Delete</button>
    to: |-
      <button on:click={() => (open = true)}>Delete</button>
      <Confirm bind:open on:confirm={remove} />
  - run: npm run check
    output: svelte-check found 0 errors and 0 warnings
  - say: Delete now opens a confirmation modal.
  - prompt: Ugh, no. That's horrible when you're clearing out ten of them. Take the modal out and do an undo toast instead.
  - edit: src/lib/FormRow.svelte
    from: |-
      <button on:click={() => (open = true)}>Delete</button>
      <Confirm bind:open on:confirm={remove} />
    to: <button on:click={() => undoable(remove, 5000)}>Delete</button>
  - run: npm run check
    output: svelte-check found 0 errors and 0 warnings
  - say: The modal is gone. Deleting shows a toast with five seconds to undo.
  - prompt: much better
