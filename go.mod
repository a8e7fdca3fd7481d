module pulse

go 1.26

replace github.com/microsoft/typescript-go/tsshim => ./third_party/tsshim
