import { dirname, relative, resolve } from 'node:path';
import { Node, Project, SyntaxKind } from 'ts-morph';
import { expect, test } from 'vitest';
import { dialects } from '../translators/registry.ts';
import { root } from './support/cli.ts';

const project = new Project({ skipAddingFilesFromTsConfig: true, skipFileDependencyResolution: true });
const files = project.addSourceFilesAtPaths([`${root}/src/**/*.ts`, `${root}/translators/**/*.ts`]).map((source) => {
  const path = relative(root, source.getFilePath());
  const imports = source.getImportStringLiterals().map((literal) => {
    const specifier = literal.getLiteralText();
    return specifier.startsWith('.') ? relative(root, resolve(root, dirname(path), specifier)) : specifier;
  });
  return { path, source, imports };
});

const names = dialects.map(({ name }) => name);
const dialectOf = (path) => names.find((name) => path.startsWith(`translators/${name}/`));
const isEdge = (path) => /^src\/(cli|io|migrate)\//.test(path);
const offences = (check) => files.flatMap((file) => check(file).map((what) => `${file.path}: ${what}`));
const literals = (source) =>
  source
    .getDescendantsOfKind(SyntaxKind.StringLiteral)
    .filter((node) => !Node.isImportDeclaration(node.getParent()))
    .map((node) => node.getLiteralText());
const identifiers = (source) => source.getDescendantsOfKind(SyntaxKind.Identifier).map((node) => node.getText());

test('every dialect is a folder of its own', () => {
  const folders = new Set(files.flatMap(({ path }) => /^translators\/([^/]+)\//.exec(path)?.[1] ?? []));
  expect([...folders].sort()).toEqual([...names, 'shared'].sort());
});

/** A folder imports only those before it. */
const layers = ['base', 'source', 'ir', 'analysis', 'plan', 'kit', 'engine', 'render', 'io', 'migrate', 'cli'];
const kitEntries = ['base', 'manifests', 'ir', 'matching', 'dialect', 'tables', 'annotations'];

test('src is its layers, and none imports a later one, even for a type', () => {
  const layerOf = (path) => /^src\/([^/]+)\//.exec(path)?.[1];
  expect([...new Set(files.flatMap(({ path }) => layerOf(path) ?? []))].sort()).toEqual(layers.toSorted());
  const check = ({ path, imports }) =>
    layerOf(path) ? imports.filter((other) => layers.indexOf(layerOf(other)) > layers.indexOf(layerOf(path))) : [];
  expect(offences(check)).toEqual([]);
});

test('no folders of src, at any depth, import each other in a circle', () => {
  const edges = new Map();
  for (const { path, imports } of files.filter((file) => file.path.startsWith('src/'))) {
    const others = imports.filter((other) => other.startsWith('src/')).map(dirname);
    edges.set(dirname(path), new Set([...(edges.get(dirname(path)) ?? []), ...others]));
  }
  // Take away the folders that import no other that is left, until none does.
  const isLeaf = ([folder, others]) => [...others].every((other) => other === folder || !edges.has(other));
  for (let leaf = [...edges].find(isLeaf); leaf; leaf = [...edges].find(isLeaf)) edges.delete(leaf[0]);
  expect([...edges.keys()]).toEqual([]);
});

test("dialects import the core only through the kit's entry modules", () => {
  const isEntry = (path) => kitEntries.some((entry) => path === `src/kit/${entry}.ts`);
  const check = ({ path, imports }) =>
    path.startsWith('translators/') ? imports.filter((other) => other.startsWith('src/') && !isEntry(other)) : [];
  expect(offences(check)).toEqual([]);
});

test('only the registry imports a dialect from outside its folder', () => {
  const reachesIn = ({ path, imports }) =>
    imports.filter(
      (other) => dialectOf(other) && dialectOf(other) !== dialectOf(path) && path !== 'translators/registry.ts',
    );
  expect(offences(reachesIn)).toEqual([]);
});

test('only the entry points import the registry, and the core imports no translator', () => {
  const isAllowed = (path, other) =>
    other === 'translators/registry.ts' && (path === 'src/index.ts' || path.startsWith('src/cli/'));
  const check = ({ path, imports }) =>
    path.startsWith('src/')
      ? imports.filter((other) => other.startsWith('translators/') && !isAllowed(path, other))
      : [];
  expect(offences(check)).toEqual([]);
});

test('the core names no dialect or vendor', () => {
  // `gateway` is also the field of a request that picks a load balancer.
  const isName = (text) =>
    (names.includes(text) && text !== 'gateway') || /^(openshift|ncp|gke|azure|nginx|envoy)\./.test(text);
  const isVendor = (text) => /openshift|^ncp|Ncp|gke|azure|nginx|envoy/i.test(text);
  const check = ({ path, source }) =>
    path.startsWith('src/') ? [...literals(source).filter(isName), ...identifiers(source).filter(isVendor)] : [];
  expect(offences(check)).toEqual([]);
});

test('no code names a pair of dialects', () => {
  // `gateway` and `ingress` are also the shared cores, and words that the vendors' own APIs use.
  const vendors = names.filter((name) => name !== 'gateway' && name !== 'ingress');
  // A variant's subfolder is named after the controller that it models.
  const check = ({ path, source }) =>
    path.startsWith('translators/')
      ? literals(source).filter((text) => vendors.includes(text) && !path.includes(`/${text}/`))
      : [];
  expect(offences(check)).toEqual([]);
});

test('the core has no input, output or clock', () => {
  const check = ({ path, source, imports }) => {
    if (isEdge(path)) return [];
    const modules = imports.filter(
      (other) => isEdge(other) || (other.startsWith('node:') && !/^node:(crypto|net|path|util|zlib)/.test(other)),
    );
    const uses = source.getDescendantsOfKind(SyntaxKind.PropertyAccessExpression).map((node) => node.getText());
    return [
      ...modules,
      ...uses.filter((text) => /^(process\.\w+|console\.\w+|Date\.now|Math\.random|performance\.now)$/.test(text)),
    ];
  };
  expect(offences(check)).toEqual([]);
});

test('dialects read manifests only through the tracker', () => {
  const check = ({ path, source }) => {
    if (!path.startsWith('translators/')) return [];
    const reads = source
      .getDescendantsOfKind(SyntaxKind.PropertyAccessExpression)
      .filter((node) => node.getName() === 'body');
    return reads.map((node) => node.getText()).filter((text) => /manifest|edits|held|existing/i.test(text));
  };
  expect(offences(check)).toEqual([]);
});

test('no dialect can open an origin', () => {
  const opens = (text) => ['fieldOf', 'manifestOf'].includes(text);
  const isOutside = (path) =>
    path.startsWith('translators/') || kitEntries.some((entry) => path === `src/kit/${entry}.ts`);
  expect(offences(({ path, source }) => (isOutside(path) ? identifiers(source).filter(opens) : []))).toEqual([]);
});

test('js-yaml stays behind one module', () => {
  expect(files.filter(({ imports }) => imports.includes('js-yaml')).map(({ path }) => path)).toEqual([
    'src/source/yaml.ts',
  ]);
});
