# Every termination and source of certificates. The key was made for this file and protects nothing.
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: portal
  namespace: bank
  annotations:
    haproxy.router.openshift.io/hsts_header: max-age=31536000;includeSubDomains;preload
spec:
  host: portal.example.com
  to: {kind: Service, name: portal}
  port: {targetPort: http}
  tls:
    termination: edge
    insecureEdgeTerminationPolicy: Redirect
    certificate: |
      -----BEGIN CERTIFICATE-----
      MIIBmjCCAUCgAwIBAgIUU4RIhuo1BNpPi6YNS5c3Hu2jhHswCgYIKoZIzj0EAwIw
      GjEYMBYGA1UEAwwPZXhhbXBsZS10ZXN0LWNhMB4XDTI3MDEwMjA4NDEyOFoXDTQ2
      MTIyODA4NDEyOFowHTEbMBkGA1UEAwwScG9ydGFsLmV4YW1wbGUuY29tMFkwEwYH
      KoZIzj0CAQYIKoZIzj0DAQcDQgAEhj5CiWhrNcxcxhVOfciaf727LOviYL/8F66C
      zmp2AEiudrv0hyH6SgOYVakcXC3Jkd/iExnbEXh+kfUJKtI+UaNhMF8wHQYDVR0R
      BBYwFIIScG9ydGFsLmV4YW1wbGUuY29tMB0GA1UdDgQWBBSIoEqSGJjh0Ibl/WuE
      AzIObK6f3TAfBgNVHSMEGDAWgBTGKUlJgCvchpLEnj1twKMfmbxT+zAKBggqhkjO
      PQQDAgNIADBFAiEA5W0pvflVX4K62kDWTxTXZXATjd5oaVNnZkqqso22v8cCIBHd
      Qv6hnM8bos51vdKbOcJcOutiEDx/wKeq1stkzb/z
      -----END CERTIFICATE-----
    key: |
      -----BEGIN PRIVATE KEY-----
      MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQg9SLk/fKvG3UtUckC
      pTWRu/8dc277By6HJP8Q4fGYXcyhRANCAASGPkKJaGs1zFzGFU59yJp/vbss6+Jg
      v/wXroLOanYASK52u/SHIfpKA5hVqRxcLcmR3+ITGdsReH6R9Qkq0j5R
      -----END PRIVATE KEY-----
    caCertificate: |
      -----BEGIN CERTIFICATE-----
      MIIBiTCCAS+gAwIBAgIUaNXzFWg+jC2eKGdAqIWTIdVkWz8wCgYIKoZIzj0EAwIw
      GjEYMBYGA1UEAwwPZXhhbXBsZS10ZXN0LWNhMB4XDTI3MDEwMjA4NDEyOFoXDTQ2
      MTIyODA4NDEyOFowGjEYMBYGA1UEAwwPZXhhbXBsZS10ZXN0LWNhMFkwEwYHKoZI
      zj0CAQYIKoZIzj0DAQcDQgAEJhxw7yn11t1PgEE3UOjyhIi/vkuUOj0o4awu7N1z
      0wh/gONdaem26QALJqrQEOAb9kg33cQBTy3nJBeOM07du6NTMFEwHQYDVR0OBBYE
      FMYpSUmAK9yGksSePW3Aox+ZvFP7MB8GA1UdIwQYMBaAFMYpSUmAK9yGksSePW3A
      ox+ZvFP7MA8GA1UdEwEB/wQFMAMBAf8wCgYIKoZIzj0EAwIDSAAwRQIgDqVxyJ14
      0Og4yYejp62p+oDPRCqEpyHVIvvRsNIEqT4CIQCII83FAo6keMl7gUwBDbq1qrGM
      HP7wD5eEQg6A/tiAzQ==
      -----END CERTIFICATE-----
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: rates
  namespace: bank
spec:
  host: rates.example.com
  to: {kind: Service, name: rates}
  port: {targetPort: 8080}
  tls:
    termination: edge
    insecureEdgeTerminationPolicy: Allow
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: accounts
  namespace: bank
spec:
  host: accounts.example.com
  to: {kind: Service, name: accounts}
  port: {targetPort: https}
  tls:
    termination: reencrypt
    insecureEdgeTerminationPolicy: None
    externalCertificate: {name: accounts-tls}
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: ledger
  namespace: bank
spec:
  host: ledger.example.com
  to: {kind: Service, name: ledger}
  port: {targetPort: https}
  tls:
    termination: reencrypt
    insecureEdgeTerminationPolicy: Redirect
    destinationCACertificate: |
      -----BEGIN CERTIFICATE-----
      MIIBiTCCAS+gAwIBAgIUaNXzFWg+jC2eKGdAqIWTIdVkWz8wCgYIKoZIzj0EAwIw
      GjEYMBYGA1UEAwwPZXhhbXBsZS10ZXN0LWNhMB4XDTI3MDEwMjA4NDEyOFoXDTQ2
      MTIyODA4NDEyOFowGjEYMBYGA1UEAwwPZXhhbXBsZS10ZXN0LWNhMFkwEwYHKoZI
      zj0CAQYIKoZIzj0DAQcDQgAEJhxw7yn11t1PgEE3UOjyhIi/vkuUOj0o4awu7N1z
      0wh/gONdaem26QALJqrQEOAb9kg33cQBTy3nJBeOM07du6NTMFEwHQYDVR0OBBYE
      FMYpSUmAK9yGksSePW3Aox+ZvFP7MB8GA1UdIwQYMBaAFMYpSUmAK9yGksSePW3A
      ox+ZvFP7MA8GA1UdEwEB/wQFMAMBAf8wCgYIKoZIzj0EAwIDSAAwRQIgDqVxyJ14
      0Og4yYejp62p+oDPRCqEpyHVIvvRsNIEqT4CIQCII83FAo6keMl7gUwBDbq1qrGM
      HP7wD5eEQg6A/tiAzQ==
      -----END CERTIFICATE-----
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: vault
  namespace: bank
  annotations:
    haproxy.router.openshift.io/timeout: 10m
spec:
  host: vault.example.com
  to: {kind: Service, name: vault}
  port: {targetPort: https}
  tls:
    termination: passthrough
    insecureEdgeTerminationPolicy: Redirect
---
apiVersion: v1
kind: Service
metadata: {name: portal, namespace: bank}
spec:
  selector: {app: portal}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: v1
kind: Service
metadata: {name: rates, namespace: bank}
spec:
  selector: {app: rates}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: v1
kind: Service
metadata: {name: accounts, namespace: bank}
spec:
  selector: {app: accounts}
  ports:
    - {name: https, port: 443, targetPort: 8443}
---
apiVersion: v1
kind: Service
metadata: {name: ledger, namespace: bank}
spec:
  selector: {app: ledger}
  ports:
    - {name: https, port: 443, targetPort: 8443}
---
apiVersion: v1
kind: Service
metadata: {name: vault, namespace: bank}
spec:
  selector: {app: vault}
  ports:
    - {name: https, port: 443, targetPort: 8443}
