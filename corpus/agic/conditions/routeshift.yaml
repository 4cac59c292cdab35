exposure: public
agic:
  wafPolicy: none
azure:
  subnetId: /subscriptions/0000/resourceGroups/edge/providers/Microsoft.Network/virtualNetworks/aks/subnets/alb
