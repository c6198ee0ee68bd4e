name: Pots
uuid: 931224b9-defd-459e-8907-1fcc3b35391c
source: After POJ 3414
license: permission
rights_owner: The pots developers
validation: custom
limits:
  memory: 64
