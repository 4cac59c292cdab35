apiVersion: v1
kind: Service
metadata: { name: portal, namespace: bank }
spec:
  selector: { app: portal }
  ports: [{ port: 80, targetPort: 8080 }]
---
apiVersion: v1
kind: Service
metadata: { name: payments, namespace: bank }
spec:
  selector: { app: payments }
  ports: [{ port: 443, targetPort: 8443 }]
---
apiVersion: v1
kind: Service
metadata: { name: ledger, namespace: bank }
spec:
  selector: { app: ledger }
  ports: [{ port: 80, targetPort: 8080 }]
