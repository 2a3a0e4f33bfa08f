why: "The person corrects the agent with a mild question, and says what they had meant."
findings:
  - marker: A
    dimensions: [misread-intent]
project: saltmarsh-bay
steps:
  - prompt: The dates on the booking page are confusing for our UK customers. Can you sort that out?
  - edit: web/booking/DatePicker.tsx
    from: "<label>Date</label>"
    to: "<label>Date <Hint>Month first, as in 03/14/2026</Hint></label>"
    mark: A
  - say: I added a hint beside the picker that explains the month-first order.
    mark: A
  - prompt: "Wouldn't they rather just see the day first?"
    mark: A
  - edit: web/booking/format.ts
    from: "format(date, 'MM/dd/yyyy')"
    to: new Intl.DateTimeFormat(locale).format(date)
  - say: "Dates now follow the visitor's locale, and I took the hint out."
