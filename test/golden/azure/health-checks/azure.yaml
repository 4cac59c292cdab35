# Verdict: equivalent: same behaviour on 2 hosts
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: clinic
  namespace: clinic
  annotations:
    alb.networking.azure.io/alb-name: edge
    alb.networking.azure.io/alb-namespace: alb-system
spec:
  gatewayClassName: azure-alb-external
  listeners:
    - name: https
      protocol: HTTPS
      port: 443
      tls:
        mode: Terminate
        certificateRefs:
          - group: ""
            kind: Secret
            name: clinic-tls
      allowedRoutes:
        namespaces:
          from: Same
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: clinic
  namespace: clinic
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: clinic
      sectionName: https
  hostnames:
    - clinic.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /booking
      backendRefs:
        - group: ""
          kind: Service
          name: booking
          port: 80
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /leaflets
      backendRefs:
        - group: ""
          kind: Service
          name: leaflets
          port: 80
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /records
      backendRefs:
        - group: ""
          kind: Service
          name: records
          port: 443
          weight: 1
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata:
  name: lab
  namespace: clinic
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: clinic
      sectionName: https
  hostnames:
    - lab.example.com
  rules:
    - matches:
        - {}
      backendRefs:
        - group: ""
          kind: Service
          name: lab
          port: 9000
          weight: 1
---
apiVersion: alb.networking.azure.io/v1
kind: HealthCheckPolicy
metadata:
  name: lab
  namespace: clinic
spec:
  targetRef:
    group: ""
    kind: Service
    name: lab
  default:
    interval: 5s
    timeout: 3s
    healthyThreshold: 1
    unhealthyThreshold: 3
    grpc:
      authority: lab.clinic.internal
      service: lab.Results
---
apiVersion: alb.networking.azure.io/v1
kind: BackendTLSPolicy
metadata:
  name: records
  namespace: clinic
spec:
  targetRef:
    group: ""
    kind: Service
    name: records
  default:
    ports:
      - port: 443
    sni: records.clinic.internal
---
apiVersion: alb.networking.azure.io/v1
kind: HealthCheckPolicy
metadata:
  name: records
  namespace: clinic
spec:
  targetRef:
    group: ""
    kind: Service
    name: records
  default:
    interval: 10s
    timeout: 4s
    healthyThreshold: 2
    unhealthyThreshold: 5
    port: 9443
    useTLS: true
    http:
      host: records.clinic.internal
      path: /healthz
      match:
        body: ok
        statusCodes:
          - start: 200
            end: 299
