// Fields that the mutation tests may change to no effect, as `'INPUT Kind name': [fields, reason]`.

const loneRule = [/\.(?:name|ruleSequence)$/, 'they only name and order the rules, and there is one'];

export const forOutput = { 'agic/storefront AzureApplicationGatewayRewrite headers': loneRule };

export const forVerdict = {
  'agic/storefront AzureApplicationGatewayRewrite headers': loneRule,
  'agic/storefront Ingress api': [/ssl-redirect/, "the other Ingress's redirect is the host's default"],
};
