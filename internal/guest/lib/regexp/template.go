package regexp

import (
	"pulse/internal/guest/js"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/percent"
	"pulse/internal/guest/regex"
)

func (p *Replacer) expand(start, end int) {
	text, template := p.subject.Text, p.template
	js.Charge(len(template) >> 2)
	for at := 0; at < len(template); {
		b := template[at]
		if at++; b != '$' || at == len(template) {
			p.out.AppendByte(b)
			continue
		}
		part, size := "$", 1
		switch template[at] {
		case '$':
		case '&':
			part = text[start:end]
		case '`':
			part = text[:start]
		case '\'':
			part = text[end:]
		default:
			size = 0
			if mem.Linked(&Class) {
				part, size = p.group(template[at:])
			}
		}
		p.out.Append(part)
		at += size
	}
}

// group reads a group's number or name after a dollar sign. Without one, the sign stands for itself.
func (p *Replacer) group(reference string) (part string, size int) {
	group, groups := int(reference[0]-'0'), p.groups()
	switch {
	case group < 10:
		size = 1
		if len(reference) > 1 && reference[1]-'0' < 10 && group*10+int(reference[1]-'0') < groups {
			group, size = group*10+int(reference[1]-'0'), 2
		}
	case reference[0] == '<' && groups > 1 && len(regex.Names(p.program)) > 0:
		if size = mem.IndexByte(reference, '>') + 1; size == 0 {
			js.Charge(len(reference) >> 4)
		} else if group = groupNamed(p.program, reference[1:size-1]); group == 0 {
			return "", size
		}
	}
	if size == 0 || group == 0 || group >= groups {
		return "$", 0
	}
	if start, end := regex.Group(group); start >= 0 {
		part = p.subject.Text[start:end]
	}
	return part, size
}

// groupNamed gives the number of a group, or 0.
func groupNamed(program, wanted string) int {
	names := regex.Names(program)
	for group := 1; len(names) > 0 && len(wanted) > 0; group++ {
		var name string
		if name, names = percent.Cut(names, '>'); name == wanted {
			return group
		}
	}
	return 0
}
