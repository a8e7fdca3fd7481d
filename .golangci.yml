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
  settings:
    staticcheck:
      # The quick fixes (QF) are refactorings for editors, not findings.
      checks: [all, -QF*, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022]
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
      # The translator's corpus spells things in every way on purpose.
      - path: ^internal/guest/translate/corpus/
        linters: [staticcheck]
        text: ST1017
      # The TypeScript compiler has dropped baseUrl, but users' tsconfig files still have it.
      - path: ^internal/typescript/
        linters: [staticcheck]
        text: 'SA1019: .*BaseUrl'

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
