// Keys that both the lifter and the emitter spell.
export const certificateMapAnnotation = 'networking.gke.io/certmap';
export const trustConfigAnnotation = 'networking.gke.io/frontend-trust-config';
export const preSharedOption = 'networking.gke.io/pre-shared-certs';
export const managerOption = 'networking.gke.io/cert-manager-certs';
/** A handler's extras that start with this hold an ExtensionRef filter that guards nothing. */
export const filterExtra = 'filter ';
