agic:
  wafPolicy: none
  certificates:
    wildcard: bank/wildcard-tls
  sslProfiles:
    partners: { clientCa: bank/partners-ca, policy: AppGwSslPolicy20220101S }
