// Fields that the mutation tests may change to no effect, as `'INPUT Kind name': [fields, reason]`.

export const forVerdict = {
  'istio/storefront Gateway storefront': [
    /port\.name|selector/,
    'no route names a port, and the input has no pod or policy to select',
  ],
  'istio/cases/every-row.txt Gateway edge': [/port\.name/, 'no route names a port'],
};
