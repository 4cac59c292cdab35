export interface GkeClass {
  readonly name: string;
  /** Regional load balancers, and the cross-regional one, run on Envoy and have the most features. */
  readonly family: 'global' | 'regional' | 'cross-regional' | 'classic';
  readonly internal: boolean;
  readonly multiCluster: boolean;
}

export const classNames = [
  'gke-l7-global-external-managed',
  'gke-l7-regional-external-managed',
  'gke-l7-rilb',
  'gke-l7-gxlb',
  'gke-l7-global-external-managed-mc',
  'gke-l7-regional-external-managed-mc',
  'gke-l7-rilb-mc',
  'gke-l7-gxlb-mc',
  'gke-l7-cross-regional-internal-managed-mc',
] as const;

export type ClassName = (typeof classNames)[number];

export function isClassName(name: unknown): name is ClassName {
  return classNames.some((known) => known === name);
}

export function describeClass(name: ClassName): GkeClass {
  const has = (word: string) => name.includes(word);
  return {
    name,
    family: has('gxlb') ? 'classic' : has('global') ? 'global' : has('cross') ? 'cross-regional' : 'regional',
    internal: has('rilb') || has('internal'),
    multiCluster: name.endsWith('-mc'),
  };
}

/** Where the cloud resources that a class names must live. */
export function scopeOf({ family }: GkeClass): 'global' | 'regional' {
  return family === 'regional' ? 'regional' : 'global';
}
