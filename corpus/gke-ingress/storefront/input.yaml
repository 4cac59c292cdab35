# A public Ingress with a managed certificate, a redirect, and a BackendConfig for each Service.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
  namespace: shop
  annotations:
    kubernetes.io/ingress.class: gce
    kubernetes.io/ingress.global-static-ip-name: shop-address
    networking.gke.io/managed-certificates: shop
    networking.gke.io/v1beta1.FrontendConfig: https-only
spec:
  rules:
    - host: shop.example.com
      http:
        paths:
          - {path: /*, pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}
          - {path: /api, pathType: Prefix, backend: {service: {name: api, port: {name: https}}}}
          - {path: /staff, pathType: ImplementationSpecific, backend: {service: {name: staff, port: {number: 80}}}}
          - {path: /staff/*, pathType: ImplementationSpecific, backend: {service: {name: staff, port: {number: 80}}}}
---
apiVersion: networking.gke.io/v1
kind: ManagedCertificate
metadata: {name: shop, namespace: shop}
spec:
  domains: [shop.example.com]
---
apiVersion: networking.gke.io/v1beta1
kind: FrontendConfig
metadata: {name: https-only, namespace: shop}
spec:
  sslPolicy: tls-12-restricted
  redirectToHttps: {enabled: true, responseCodeName: FOUND}
---
apiVersion: cloud.google.com/v1
kind: BackendConfig
metadata: {name: api, namespace: shop}
spec:
  timeoutSec: 120
  connectionDraining: {drainingTimeoutSec: 60}
  securityPolicy: {name: owasp-rules}
  sessionAffinity: {affinityType: GENERATED_COOKIE, affinityCookieTtlSec: 600}
  healthCheck:
    type: HTTP
    port: 8081
    requestPath: /healthz
    checkIntervalSec: 10
    timeoutSec: 4
    healthyThreshold: 1
    unhealthyThreshold: 3
  logging: {enable: true, sampleRate: 0.5}
  customRequestHeaders: {headers: ["X-Client-Region:{client_region}"]}
  customResponseHeaders: {headers: ["Strict-Transport-Security: max-age=31536000"]}
  cdn: {enabled: true}
---
apiVersion: cloud.google.com/v1
kind: BackendConfig
metadata: {name: staff, namespace: shop}
spec:
  iap: {enabled: true, oauthclientCredentials: {secretName: staff-oauth}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: web
          image: registry.example.com/shop/web:4.2
          ports: [{name: http, containerPort: 8080}]
          readinessProbe: {httpGet: {path: /ready, port: http}}
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
  annotations:
    cloud.google.com/neg: '{"ingress": true}'
spec:
  selector: {app: web}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: v1
kind: Service
metadata:
  name: api
  namespace: shop
  annotations:
    cloud.google.com/backend-config: '{"ports": {"https": "api"}}'
    cloud.google.com/app-protocols: '{"https": "HTTPS"}'
spec:
  selector: {app: api}
  ports:
    - {name: https, port: 443, targetPort: 8443}
---
apiVersion: v1
kind: Service
metadata:
  name: staff
  namespace: shop
  annotations:
    beta.cloud.google.com/backend-config: '{"default": "staff"}'
spec:
  selector: {app: staff}
  ports:
    - {name: http, port: 80, targetPort: 8080}
