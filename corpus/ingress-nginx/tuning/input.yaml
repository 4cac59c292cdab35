apiVersion: v1
kind: ConfigMap
metadata:
  name: ingress-nginx-controller
  namespace: ingress-nginx
data:
  hsts-max-age: "63072000"
  proxy-body-size: "50m"
  denylist-source-range: "198.51.100.0/24"
  global-allowed-response-headers: "X-Frame-Options"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: media-headers
  namespace: shop
data:
  X-Frame-Options: "DENY"
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: media
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/enable-cors: "true"
    nginx.ingress.kubernetes.io/cors-allow-origin: https://shop.example.com, https://*.example.org
    nginx.ingress.kubernetes.io/cors-allow-methods: GET, PUT
    nginx.ingress.kubernetes.io/cors-allow-headers: Authorization, Content-Type
    nginx.ingress.kubernetes.io/cors-allow-credentials: "false"
    nginx.ingress.kubernetes.io/cors-expose-headers: ETag
    nginx.ingress.kubernetes.io/cors-max-age: "600"
    nginx.ingress.kubernetes.io/custom-headers: shop/media-headers
    nginx.ingress.kubernetes.io/client-body-buffer-size: 1m
    nginx.ingress.kubernetes.io/proxy-buffering: "on"
    nginx.ingress.kubernetes.io/proxy-request-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-buffer-size: 16k
    nginx.ingress.kubernetes.io/proxy-next-upstream: error timeout http_503
    nginx.ingress.kubernetes.io/proxy-next-upstream-tries: "2"
    nginx.ingress.kubernetes.io/proxy-next-upstream-timeout: "5"
    nginx.ingress.kubernetes.io/proxy-redirect-from: http://media.internal/
    nginx.ingress.kubernetes.io/proxy-redirect-to: https://media.example.com/
    nginx.ingress.kubernetes.io/upstream-hash-by: $request_uri
    nginx.ingress.kubernetes.io/default-backend: errors
    nginx.ingress.kubernetes.io/custom-http-errors: 404,503
    nginx.ingress.kubernetes.io/service-upstream: "true"
spec:
  ingressClassName: nginx
  defaultBackend:
    service:
      name: errors
      port:
        number: 80
  tls:
    - hosts: [media.example.com]
      secretName: media-tls
  rules:
    - host: media.example.com
      http:
        paths:
          - path: /files
            pathType: Prefix
            backend:
              service:
                name: media
                port:
                  number: 80
---
apiVersion: v1
kind: Service
metadata:
  name: media
  namespace: shop
spec:
  selector:
    app: media
  ports:
    - port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: errors
  namespace: shop
spec:
  selector:
    app: errors
  ports:
    - port: 80
      targetPort: 8080
