// Fields that the mutation tests may change to no effect, as `'INPUT Kind name': [fields, reason]`.

export const forOutput = {
  'traefik/storefront IngressRoute storefront-http': [/services\[0\]\.name/, 'every request is redirected before it'],
};

export const forVerdict = forOutput;
