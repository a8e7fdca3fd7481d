version: "2"

run:
  build-tags: [conformance]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - godox
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
  settings:
    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: indent-error-flow
        - name: superfluous-else
        - name: receiver-naming
  exclusions:
    presets: [std-error-handling, common-false-positives]
    rules:
      # The guest lays structs over raw memory, and the linker reaches symbols by name.
      - path: ^internal/guest/
        linters: [govet]
        text: unsafeptr

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
