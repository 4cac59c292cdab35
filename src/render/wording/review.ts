// The words that every form of a review shares. The headline holds no text from a manifest.
import { unique } from '../../base/collections.ts';
import { count } from '../../base/text.ts';
import {
  type Change,
  type ChangeExample,
  type NewWaiver,
  type Review,
  type SettingChange,
  unwaived,
} from '../../engine/review/review.ts';
import { describeCounts } from './report.ts';

const filesIn = (uncertainties: Review['undecided']) =>
  unique(uncertainties.flatMap(({ locations }) => locations.map(({ file }) => file))).length;

function trafficVerdict({ changes, hosts, unanalysed, undecided, renamed, unrendered }: Review): string {
  const amount = (access?: Change['access']) =>
    changes.reduce((sum, change) => sum + (!access || change.access === access ? change.more.length + 1 : 0), 0);
  const [opening, suspect] = [amount('opens'), amount('may-open')];
  const counts = [
    count(amount(), 'change'),
    opening > 0 && `${opening} ${opening === 1 ? 'opens' : 'open'} access`,
    suspect > 0 && `${suspect} may open access`,
  ];
  const found = counts.filter(Boolean).join(', ');
  if (unanalysed.length > 0)
    return `could not analyse ${count(filesIn(unanalysed), 'file')}${changes.length > 0 ? `; ${found}` : ''}`;
  const uncertainty = undecided.length > 0 ? ', but not all could be compared' : '';
  if (changes.length > 0) return found + uncertainty;
  if (hosts === 0) return `${unrendered ? 'the change reaches no route' : 'no routes on either side'}${uncertainty}`;
  const where = `${count(hosts, 'host')}${renamed.length > 0 ? ` (${renamed.length} renamed)` : ''}`;
  return uncertainty ? `no difference found on ${where}${uncertainty}` : `same behaviour on ${where}`;
}

/** `3 changes, 1 opens access; introduces 1 warning; 1 new waiver`. */
export function headline(review: Review): string {
  const { findings, waivers, settings, output } = review;
  const introduced = unwaived(findings.introduced).filter(({ severity }) => severity !== 'info');
  const opened = output?.opened.reduce((sum, { locations }) => sum + locations.length, 0);
  const parts = [
    trafficVerdict(review),
    opened && `a waiver opens access to ${count(opened, 'route')} in the converted output`,
    introduced.length > 0 && `introduces ${describeCounts({ findings: introduced, waived: [] })}`,
    waivers.length > 0 && count(waivers.length, 'new waiver'),
    settings.length > 0 && `${count(settings.length, 'setting')} changed`,
    output?.patches.length && `${count(output.patches.length, 'converted object')} changed`,
  ];
  return parts.filter(Boolean).join('; ');
}

export function changeLabel({ access, risk }: Change): string {
  return access ? `${access === 'opens' ? 'opens' : 'may open'} access` : risk;
}

export const scopeOf = ({ environment, dialects }: ChangeExample) => [environment, dialects].filter(Boolean).join(', ');

export const describeWaiver = ({ code, objects, reason }: NewWaiver) => `${code} on ${objects.join(', ')}: ${reason}`;

export const describeSettingChange = ({ key, before, after }: SettingChange) => `${key}: ${before} -> ${after}`;

export const waiverEffect = ({ opensGuard }: NewWaiver) =>
  opensGuard ? 'A conversion serves these rules without their protection.' : 'These findings no longer fail a run.';

export const redactionNotice = 'Private keys and Secret values are redacted';
