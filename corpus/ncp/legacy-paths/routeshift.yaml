ncp:
  legacyPaths: true
  persistence: source_ip
  xForwardedFor: INSERT
  responseTimeout: 120
