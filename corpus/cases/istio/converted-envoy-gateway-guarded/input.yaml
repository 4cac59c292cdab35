apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: office}
spec:
  gatewayClassName: istio
  listeners:
    - name: https-api-example-com
      protocol: HTTPS
      port: 443
      hostname: api.example.com
      tls:
        mode: Terminate
        certificateRefs: [{group: "", kind: Secret, name: api-tls}]
      allowedRoutes: {namespaces: {from: Same}}
    - name: https-partners-example-com
      protocol: HTTPS
      port: 443
      hostname: partners.example.com
      tls:
        mode: Terminate
        certificateRefs: [{group: "", kind: Secret, name: partners-tls}]
      allowedRoutes: {namespaces: {from: Same}}
    - name: https-wiki-example-com
      protocol: HTTPS
      port: 443
      hostname: wiki.example.com
      tls:
        mode: Terminate
        certificateRefs: [{group: "", kind: Secret, name: wiki-tls}]
      allowedRoutes: {namespaces: {from: Same}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: api, namespace: office, labels: {exposure: public}}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-api-example-com
  hostnames: [api.example.com]
  rules: [{matches: [{path: {type: PathPrefix, value: /}}]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: partners, namespace: office}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-partners-example-com
  hostnames: [partners.example.com]
  rules: [{matches: [{path: {type: PathPrefix, value: /}}]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: reports, namespace: office}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-wiki-example-com
  hostnames: [wiki.example.com]
  rules: [{matches: [{path: {type: PathPrefix, value: /reports}}]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: wiki, namespace: office}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-wiki-example-com
  hostnames: [wiki.example.com]
  rules: [{matches: [{path: {type: PathPrefix, value: /}}]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: wiki-admin, namespace: office}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-wiki-example-com
  hostnames: [wiki.example.com]
  rules: [{matches: [{path: {type: PathPrefix, value: /admin}}]}]
---
apiVersion: v1
kind: Service
metadata: {name: wiki, namespace: office}
spec: {selector: {app: wiki}, ports: [{name: http, port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: api, namespace: office}
spec: {selector: {app: api}, ports: [{name: http, port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: login, namespace: office}
spec: {selector: {app: login}, ports: [{name: http, port: 80, targetPort: 8080}]}
