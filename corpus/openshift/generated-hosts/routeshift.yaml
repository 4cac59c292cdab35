openshift:
  domain: apps.example.com
  wildcardPolicy: WildcardsAllowed
  namespaceOwnership: InterNamespaceAllowed
