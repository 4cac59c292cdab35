import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { Agent, request } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

const script = join(import.meta.dirname, 'apiserver.sh');

/** Starts a throwaway kube-apiserver with the CRDs in these folders. Call `stop` when done. */
export function startApiServer(crdFolders = []) {
  const folder = mkdtempSync(join(tmpdir(), 'routeshift-cluster-'));
  execFileSync(script, ['up', folder, ...crdFolders], { stdio: ['ignore', 'ignore', 'inherit'] });
  const kubeconfig = join(folder, 'kubeconfig');
  const config = readFileSync(kubeconfig, 'utf8');
  const [server, token] = [/server: "(.+?)"/, /token: "(.+?)"/].map((pattern) => pattern.exec(config)[1]);
  const agent = new Agent({
    ca: readFileSync(join(folder, 'state/certs/apiserver.crt')),
    keepAlive: true,
    maxSockets: 4,
  });

  const call = (method, path, body) =>
    new Promise((resolve, reject) => {
      const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
      request(server + path, { method, agent, headers }, async (response) =>
        resolve({ status: response.statusCode, body: await text(response) }),
      )
        .on('error', reject)
        .end(body && JSON.stringify(body));
    });

  const resourceLists = new Map();
  async function collectionOf({ apiVersion, kind, metadata }) {
    const base = apiVersion.includes('/') ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
    if (!resourceLists.has(base)) resourceLists.set(base, call('GET', base));
    const { status, body } = await resourceLists.get(base);
    const resource =
      status === 200 && JSON.parse(body).resources.find((entry) => entry.kind === kind && !entry.name.includes('/'));
    if (!resource) throw new Error(`The server has no ${apiVersion} ${kind}`);
    return `${base}${resource.namespaced ? `/namespaces/${metadata.namespace ?? 'default'}` : ''}/${resource.name}`;
  }

  const namespaces = new Map();
  async function post(object, query) {
    const name = object.kind === 'Namespace' ? object.metadata.name : object.metadata.namespace;
    if (name && !namespaces.has(name)) namespaces.set(name, call('POST', '/api/v1/namespaces', { metadata: { name } }));
    await namespaces.get(name);
    // A Namespace is there by now, and needs its labels.
    if (object.kind === 'Namespace' && !query) await call('PUT', `/api/v1/namespaces/${name}`, object);
    const { status, body } = await call('POST', `${await collectionOf(object)}?fieldValidation=Strict${query}`, object);
    const isThere = status === 409 && object.kind === 'Namespace';
    return status < 300 || isThere ? undefined : `${object.kind} ${object.metadata.name}: ${JSON.parse(body).message}`;
  }

  return {
    kubeconfig,
    /** Why a strict server dry run refuses the object, if it does. */
    refusal: (object) => post(object, '&dryRun=All'),
    async create(objects) {
      const refusals = (await Promise.all(objects.map((object) => post(object, '')))).filter(Boolean);
      if (refusals.length > 0) throw new Error(refusals.join('\n'));
    },
    /** Namespaces stay: with no controller to empty them, they would never finish terminating. */
    async remove(objects) {
      for (const {
        metadata: { name },
      } of objects.filter(({ kind }) => kind === 'Namespace'))
        await call('PUT', `/api/v1/namespaces/${name}`, { metadata: { name } });
      const removable = objects.filter(({ kind }) => kind !== 'Namespace');
      await Promise.all(
        removable.map(async (object) => call('DELETE', `${await collectionOf(object)}/${object.metadata.name}`)),
      );
    },
    /** Adds or replaces CRDs. */
    install(crdFolder) {
      const kubectl = (...args) =>
        execFileSync('kubectl', ['--kubeconfig', kubeconfig, '--cache-dir', join(folder, 'cache'), ...args]);
      kubectl('apply', '--server-side', '--force-conflicts', '-f', crdFolder);
      kubectl('wait', '--for=condition=Established', '-f', crdFolder);
      resourceLists.clear();
    },
    stop() {
      agent.destroy();
      execFileSync(script, ['down', folder]);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
