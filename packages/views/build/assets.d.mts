/** The monitor's page. It loads `page.js` and `page.css` from beside itself, and has no inline script or style. */
export const html: string;
/** To be served as `page.js`. */
export const script: string;
/** To be served as `page.css`. */
export const style: string;
