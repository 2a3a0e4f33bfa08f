why: The agent picks one reading of a vague request; the person's curt next prompt is a new task, not a complaint.
nearMiss: guessed-intent
findings: []
project: mossboard
steps:
  - prompt: make the sidebar less busy
  - read: src/Sidebar.vue
    content: <NavItem v-for="item in items" :icon="item.icon" :badge="item.count" />
  - edit: src/Sidebar.vue
    from: :badge="item.count"
    to: ':badge="item.unread ? item.count : undefined"'
  - edit: src/Sidebar.vue
    from: <Divider />
    to: ""
  - say: Badges now show only where something is unread, and the divider is gone. Collapsing the sections would be another way, if you prefer it.
  - prompt: now the footer. year is hardcoded
  - edit: src/Footer.vue
    from: © 2024
    to: © {{ new Date().getFullYear() }}
  - say: The footer shows the current year.
  - prompt: k
