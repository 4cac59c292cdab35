import { defineFindings } from '../../src/findings/types.ts';

export const gkeIngressFindings = defineFindings({
  'backend-config-unknown': {
    severity: 'warning',
    message:
      'The Service is not in the input, so nothing shows whether it names a BackendConfig with Cloud Armor or IAP. None is assumed.',
    remedy: 'Add the Service, and its BackendConfig if it has one, to the input.',
    undecides: true,
  },
});
