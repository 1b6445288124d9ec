%YAML 1.2
---
publisher: &who acme # é
name: *who
'version': "1.0"
engines: { intentic: ^2 }
entyr: >-
  main.js
contributes:
  views:
    - &view { id: a, label: A, surface: rial }
    - <<: [*view]
      id: b
      badge: true
