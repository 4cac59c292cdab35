// Fields that the mutation tests may change to no effect, as `'INPUT Kind name': [fields, reason]`.

const names = [/\.(?:name|ruleSequence)$/, 'they only name and order the rules, and no two change one thing'];

export const forOutput = {
  'agic/storefront AzureApplicationGatewayRewrite headers': names,
  'agic/conditions AzureApplicationGatewayRewrite docs': names,
};

export const forVerdict = {
  ...forOutput,
  'agic/storefront Ingress api': [/ssl-redirect/, "the other Ingress's redirect is the host's default"],
};
