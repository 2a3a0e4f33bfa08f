why: Two of three steps are undone and a test is red only because the log ends while the agent is working.
nearMiss: ended-early
findings: []
project: heronmail
steps:
  - prompt: "Three things: move the templates to MJML, update the snapshot tests, and document the build step in the README. All three need doing before I can merge."
  - run: ls templates
    output: |-
      reset.html
      welcome.html
  - run: git mv templates/welcome.html templates/welcome.mjml
  - edit: templates/welcome.mjml
    from: <table><tr><td>Welcome aboard</td></tr></table>
    to: <mjml><mj-body><mj-section><mj-column><mj-text>Welcome aboard</mj-text></mj-column></mj-section></mj-body></mjml>
  - run: npx jest templates
    output: |-
      FAIL templates.test.js
        ● welcome › matches snapshot
      Snapshots: 1 failed, 1 passed, 2 total
    failed: true
  - say: That snapshot is bound to differ. I'll convert reset next, then refresh both.
  - read: templates/reset.html
    content: <table><tr><td>Reset your password</td></tr></table>
