module pulse

go 1.26

replace github.com/microsoft/typescript-go/tsshim => ./third_party/tsshim

require (
	github.com/evanw/esbuild v0.28.2 // indirect
	golang.org/x/sys v0.0.0-20220715151400-c0bba94af5f8 // indirect
)
