export type * from './report.js';
export { reportHtml } from './report-html.js';
export { reportMarkdown } from './report-markdown.js';
