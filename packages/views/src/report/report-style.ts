import { html, type Markup } from './markup.js';

/** The monitor's palette, set for reading and for paper. */
export const STYLE: Markup = html`<style>
:root {
  --page: #f6f6f4; --surface: #fff; --text: #1c1e21; --muted: #62676f; --line: #dedfdc; --faint: #ececea;
  --accent: #2563a8; --good: #17743f; --warn: #8f5e00; --bad: #bd2b2b; --gold: #dba52c; --inset: 24px;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #111315; --surface: #1a1d20; --text: #e6e7e9; --muted: #9ba1aa; --line: #31353a; --faint: #26292d;
    --accent: #74aef0; --good: #62c68d; --warn: #e2b451; --bad: #f38a85; --gold: #c99a2e;
  }
}
* { box-sizing: border-box; margin: 0; min-width: 0; }
body {
  max-width: 920px; margin: auto; padding: 40px 24px 56px; background: var(--page); color: var(--text);
  font: 14px / 1.5 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif; overflow-wrap: anywhere;
}
h1 { margin-top: 22px; font-size: 32px; font-weight: 650; line-height: 1.2; letter-spacing: -0.02em; }
h2 { font-size: 18px; font-weight: 650; }
h3 { font-size: 15px; font-weight: 600; }
b, figcaption { font-weight: 600; }
code {
  display: inline-block; padding: 1px 6px; border-radius: 4px; background: var(--faint); color: var(--text);
  font: 12px / 1.6 ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
section { display: grid; gap: 12px; margin-top: 36px; }
footer { margin-top: 36px; padding-top: 16px; border-top: 1px solid var(--line); font-size: 12px; }
.muted, dt, th, cite, footer { color: var(--muted); font-style: normal; font-weight: 400; }
.brand { display: flex; gap: 10px; align-items: center; }
.card { display: grid; gap: 14px; padding: 18px var(--inset); border: 1px solid var(--line); border-radius: 10px; background: var(--surface); }
.warning { gap: 8px; margin-top: 24px; border-color: var(--warn); background: color-mix(in srgb, var(--gold) 12%, var(--surface)); }
.warning h2 { color: var(--warn); font-size: 15px; }
.headlines { grid-template-columns: repeat(4, 1fr); margin-top: 24px; }
.headlines b { display: block; font-size: 28px; line-height: 1.25; }
.heading { display: flex; gap: 12px; align-items: baseline; }
.heading > div { flex: 1; }
.heading p { font-size: 13px; }
.rank { flex: none; width: 20px; white-space: nowrap; color: var(--muted); font-size: 15px; font-weight: 600; }
.problem > :not(.heading) { margin-left: 32px; }
.tag { flex: none; padding: 2px 8px; border: 1px solid var(--line); border-radius: 6px; font-size: 12px; }
.good { color: var(--good); } .warn { color: var(--warn); } .bad { color: var(--bad); }
.tag:is(.good, .warn, .bad) { border-color: currentColor; font-weight: 600; }
.quotes { display: grid; grid-template-columns: 92px 1fr; gap: 12px; }
.quotes dt { padding-top: 2px; font-size: 12px; }
.quotes dd { display: grid; gap: 6px; padding-left: 12px; border-left: 3px solid var(--faint); }
.quotes dd.expected { border-color: var(--gold); }
q { white-space: pre-wrap; unicode-bidi: isolate; }
cite { display: inline-block; font-size: 12px; }
.remedy { display: flex; flex-wrap: wrap; gap: 6px 16px; align-items: baseline; padding: 10px 14px; border-radius: 8px; background: color-mix(in srgb, var(--accent) 8%, transparent); }
.remedy span { flex: 1 1 300px; }
.remedy code { background: var(--surface); }
.bars { display: grid; grid-template-columns: auto 1fr auto; gap: 8px 16px; align-items: center; }
.bars > :nth-child(3n) { text-align: right; }
.rates { grid-template-columns: 48px 1fr 290px; }
figure { display: grid; gap: 8px; }
figcaption, .bars, table { font-size: 13px; }
svg { display: block; overflow: visible; fill: var(--accent); }
svg line { stroke: var(--line); }
svg text { fill: var(--text); font-size: 11px; text-anchor: middle; }
svg .value { font-weight: 600; }
svg .date { fill: var(--muted); }
svg .track { fill: var(--faint); }
svg .range, svg.quiet rect { opacity: 0.35; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 6px 0 6px 10px; text-align: right; white-space: nowrap; }
td { border-top: 1px solid var(--faint); }
tr > :first-child { padding-left: 0; text-align: left; white-space: normal; }
@media (max-width: 640px) {
  body { --inset: 14px; padding: 20px 12px 32px; }
  h1 { font-size: 26px; }
  .headlines { grid-template-columns: 1fr 1fr; }
  .heading { flex-wrap: wrap; gap: 6px 4px; }
  .heading > div { flex-basis: 85%; }
  .rank ~ .tag { margin-left: 24px; }
  .problem > :not(.heading) { margin-left: 0; }
  .quotes { grid-template-columns: 1fr; gap: 4px; }
  .quotes dd + dt { margin-top: 6px; }
  .rates { grid-template-columns: 48px 1fr; row-gap: 2px; }
  .rates > :nth-child(3n) { grid-column: 2; text-align: left; }
  table { font-size: 12px; }
  th { white-space: normal; }
  .wide { display: none; }
}
@page { margin: 16mm; }
@media print {
  :root { color-scheme: light; }
  body { padding: 0; background: var(--surface); font-size: 12px; print-color-adjust: exact; }
  section { display: block; margin-top: 24px; }
  section > * + * { margin-top: 10px; }
  section > header { break-after: avoid; }
  .card, footer { break-inside: avoid; }
}
</style>`;
