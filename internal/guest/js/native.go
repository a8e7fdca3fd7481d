package js

// literals keeps the strings of Lit alive in a native run, where they stand for static data.
var literals map[string]*String

func nativeLiteral(text string) *String {
	s := literals[text]
	if s == nil {
		if literals == nil {
			literals = map[string]*String{}
		}
		s = &String{Text: text, Units: int32(CountUnits(text))}
		literals[text] = s
	}
	return s
}
