// Deprecated: import each name from the package that it comes from. Programs written against these keep working.
export { runGuard } from '@touchstone/fixes';
