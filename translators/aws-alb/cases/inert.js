// Fields that the mutation tests may change to no effect, as `'INPUT Kind name': [fields, reason]`.

const order = [/group\.order/, 'the other Ingress is still on the same side of it'];

export const forVerdict = {
  'aws-alb/gateway Gateway edge': [/parametersRef\.(group|kind)/, 'the controller goes by the name alone'],
  'aws-alb/storefront Ingress storefront': order,
  'aws-alb/storefront Ingress admin': order,
};
