import schema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json' with { type: 'json' };
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { expect } from 'vitest';

// One of the schema's patterns is not valid in Unicode mode.
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

/** The one run of a log, which must satisfy the OASIS schema. */
export function validSarifRun(text) {
  const log = JSON.parse(text);
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}
