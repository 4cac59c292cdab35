#!/usr/bin/env bash
# Runs a command in a network namespace of its own, so that no test traffic can leave it.
# An EndpointSlice refuses loopback addresses, so the proxy and the backends get two from a documentation range.
set -euo pipefail
as_root=()
((EUID == 0)) || as_root=(--map-root-user)
exec unshare --net "${as_root[@]}" bash -euc '
  ip link set lo up
  ip addr add 192.0.2.100/32 dev lo
  ip addr add 192.0.2.200/32 dev lo
  ROUTESHIFT_TEST_NAMESPACE=1 exec "$@"' in-namespace "$@"
