package fastly

import (
	"pulse/internal/abi"
	"pulse/internal/guest/mem"
	"pulse/internal/guest/web"
)

// setting is a config value or a secret that the request has read. Fastly bounds such reads, so each name is read once.
type setting struct {
	earlier *setting
	op      *web.Op
}

var settings *setting

func readSetting(op *web.Op) {
	for known := settings; known != nil; known = known.earlier {
		if first := known.op; first.Kind == op.Kind && first.Name == op.Name {
			op.Outcome, op.Data = first.Outcome, first.Data
			return
		}
	}
	added := mem.New[setting]()
	added.earlier, added.op = settings, op
	settings = added

	lastStatus = Failed
	if mem.Linked(web.ConfigGet) && op.Kind == abi.Config {
		if configOpen(ConfigStore, &out.first) == OK {
			op.Data = getText(getConfig, out.first, op.Name)
		}
	} else if mem.Linked(web.SecretGet) && secretsOpen(SecretStore, &out.first) == OK {
		if lastStatus = secretGet(out.first, op.Name, &out.first); lastStatus == OK {
			op.Data = getText(getPlaintext, out.first, "")
		}
	}
	switch lastStatus {
	case OK:
		op.Outcome = abi.Done
	case None:
		op.Outcome = abi.Missing
	default:
		op.Outcome = abi.Unavailable
	}
}

func getConfig(store uint32, key string, to uint32, room int, _ uint32) Status {
	return configGet(store, key, to, room, &out.written)
}

func getPlaintext(secret uint32, _ string, to uint32, room int, _ uint32) Status {
	return secretPlaintext(secret, to, room, &out.written)
}
