# Verdict: equivalent: same behaviour on 1 host
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: brokers
  namespace: messaging
spec:
  gatewayClassName: gke-l7-regional-external-managed
  listeners:
    - name: tls-broker-example-com
      protocol: TLS
      port: 443
      hostname: broker.example.com
      tls:
        mode: Passthrough
      allowedRoutes:
        namespaces:
          from: Same
---
apiVersion: gateway.networking.k8s.io/v1
kind: TLSRoute
metadata:
  name: broker
  namespace: messaging
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: brokers
      sectionName: tls-broker-example-com
  hostnames:
    - broker.example.com
  rules:
    - backendRefs:
        - group: ""
          kind: Service
          name: broker
          port: 443
          weight: 1
---
apiVersion: networking.gke.io/v1
kind: GCPBackendPolicy
metadata:
  name: broker
  namespace: messaging
spec:
  targetRef:
    group: ""
    kind: Service
    name: broker
  protocol: TCP
  default:
    timeoutSec: 3600
    balancingMode: CONNECTION
    maxConnectionsPerEndpoint: 500
    logging:
      enabled: true
      sampleRate: 1000000
---
apiVersion: networking.gke.io/v1
kind: HealthCheckPolicy
metadata:
  name: broker
  namespace: messaging
spec:
  targetRef:
    group: ""
    kind: Service
    name: broker
  default:
    checkIntervalSec: 5
    timeoutSec: 5
    healthyThreshold: 2
    unhealthyThreshold: 2
    config:
      type: TCP
      tcpHealthCheck:
        portSpecification: USE_FIXED_PORT
        port: 7070
        response: PONG
        request: PING
