// Keeps one comment on a pull request up to date, through GitHub's REST API.

class ApiError extends Error {
  constructor(status, message) {
    super(`GitHub answered ${status}: ${message}`);
    this.status = status;
    // A rate limit is a 403 too.
    this.isReadOnly = status === 403 && message.startsWith('Resource not accessible');
  }
}

function client(api, token) {
  return async (method, url, body) => {
    if (new URL(url).origin !== new URL(api).origin) throw new Error('A page link leads away from the API.');
    const response = await fetch(url, {
      method,
      headers: {
        accept: 'application/vnd.github+json',
        authorization: `Bearer ${token}`,
        'content-type': 'application/json',
        'user-agent': 'routeshift',
        'x-github-api-version': '2022-11-28',
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(30_000),
    });
    const data = await response.json().catch(() => undefined);
    if (!response.ok) throw new ApiError(response.status, data?.message ?? response.statusText);
    return { data, next: /<([^<>]+)>; rel="next"/.exec(response.headers.get('link') ?? '')?.[1] };
  };
}

async function findComment(request, first, isOurs) {
  for (let url = first; url; ) {
    const { data, next } = await request('GET', url);
    const found = data.find(isOurs);
    if (found) return found;
    url = next;
  }
  return undefined;
}

/** `author` is used for an app's token, which may not ask who it is. */
export async function keepComment({ api, token, repository, number, key, author }, text) {
  const request = client(api, token);
  const unlessStatus = (status) => (error) => {
    if (error.status !== status) throw error;
  };
  const login = (await request('GET', `${api}/user`).catch(unlessStatus(403)))?.data.login ?? author;
  const marker = `<!-- routeshift ${encodeURIComponent(key)} -->`;
  const body = `${marker}\n${text}`;
  const issues = `${api}/repos/${repository}/issues`;
  // Anyone can write the marker.
  const isOurs = (comment) => comment.user?.login === login && comment.body?.startsWith(marker);
  const held = await findComment(request, `${issues}/${number}/comments?per_page=100`, isOurs);
  if (held?.body === body) return;
  // It may have been deleted in the meantime.
  const updated = held && (await request('PATCH', `${issues}/comments/${held.id}`, { body }).catch(unlessStatus(404)));
  if (!updated) await request('POST', `${issues}/${number}/comments`, { body });
}
