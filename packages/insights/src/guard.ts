// Import each name from the package that it comes from. Editors see the tag only where it stands on the name itself.
export {
  /** @deprecated */ runGuard,
} from '@touchstone/fixes';
