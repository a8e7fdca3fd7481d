package main

import (
	"maps"
	"slices"
	"strings"
	"unicode"
)

// binaryProperties are the names and aliases that ECMAScript allows alone in \p{...}.
const binaryProperties = `
	ASCII ASCII_Hex_Digit AHex Alphabetic Alpha Any Assigned Bidi_Control Bidi_C Bidi_Mirrored Bidi_M
	Case_Ignorable CI Cased Changes_When_Casefolded CWCF Changes_When_Casemapped CWCM
	Changes_When_Lowercased CWL Changes_When_NFKC_Casefolded CWKCF Changes_When_Titlecased CWT
	Changes_When_Uppercased CWU Dash Default_Ignorable_Code_Point DI Deprecated Dep Diacritic Dia
	Emoji Emoji_Component EComp Emoji_Modifier EMod Emoji_Modifier_Base EBase Emoji_Presentation EPres
	Extended_Pictographic ExtPict Extender Ext Grapheme_Base Gr_Base Grapheme_Extend Gr_Ext Hex_Digit Hex
	IDS_Binary_Operator IDSB IDS_Trinary_Operator IDST ID_Continue IDC ID_Start IDS Ideographic Ideo
	Join_Control Join_C Logical_Order_Exception LOE Lowercase Lower Math Noncharacter_Code_Point NChar
	Pattern_Syntax Pat_Syn Pattern_White_Space Pat_WS Quotation_Mark QMark Radical Regional_Indicator RI
	Sentence_Terminal STerm Soft_Dotted SD Terminal_Punctuation Term Unified_Ideograph UIdeo
	Uppercase Upper Variation_Selector VS White_Space WSpace space XID_Continue XIDC XID_Start XIDS`

// recentScripts are younger than Go's own tables.
const recentScripts = `
	Beria_Erfe Garay Gurung_Khema Kirat_Rai Ol_Onal Sidetic Sunuwar Tai_Yo Todhri Tolong_Siki Tulu_Tigalari`

func propertyNames() map[string][]string {
	return map[string][]string{
		"binary":     strings.Fields(binaryProperties),
		"categories": slices.Concat(sortedKeys(unicode.Categories), sortedKeys(unicode.CategoryAliases)),
		"scripts":    slices.Concat(sortedKeys(unicode.Scripts), strings.Fields(recentScripts)),
	}
}

func sortedKeys[K int | string, V any](m map[K]V) []K {
	return slices.Sorted(maps.Keys(m))
}
