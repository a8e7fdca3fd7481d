//go:build conformance && unix

package conformance_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"
)

type fields = map[string]any

// chromium is a headless browser, driven over the pipes of its DevTools protocol.
type chromium struct {
	t        *testing.T
	commands *os.File
	replies  *bufio.Reader
	sent     int
}

// result has the members of every reply that is read here.
type result struct {
	TargetID, SessionID string
	Result              struct{ Value string }
}

func startChromium(t *testing.T) *chromium {
	command := exec.Command("chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--remote-debugging-pipe", "--user-data-dir="+t.TempDir())
	if os.Getuid() == 0 {
		command.Args = append(command.Args, "--no-sandbox")
	}
	input, commands, err := os.Pipe()
	must(t, err)
	replies, output, err := os.Pipe()
	must(t, err)
	must(t, replies.SetReadDeadline(time.Now().Add(3*time.Minute)))
	command.ExtraFiles = []*os.File{input, output}
	spawn(t, command)
	must(t, input.Close())
	must(t, output.Close())
	return &chromium{t: t, commands: commands, replies: bufio.NewReader(replies)}
}

// call sends a command to a tab, or with no tab to the browser, and waits for its reply.
func (c *chromium) call(tab, method string, params fields) result {
	c.sent++
	command := fields{"id": c.sent, "method": method, "params": params}
	if tab != "" {
		command["sessionId"] = tab
	}
	text, _ := json.Marshal(command)
	_, err := c.commands.Write(append(text, 0))
	must(c.t, err)
	for {
		text, err := c.replies.ReadBytes(0)
		must(c.t, err)
		var reply struct {
			ID     int
			Result result
		}
		if must(c.t, json.Unmarshal(text[:len(text)-1], &reply)); reply.ID == c.sent {
			return reply.Result
		}
	}
}

func (c *chromium) open(url string) (tab string) {
	target := c.call("", "Target.createTarget", fields{"url": url}).TargetID
	return c.call("", "Target.attachToTarget", fields{"targetId": target, "flatten": true}).SessionID
}

// text gives the text of an element, or nothing while there is none.
func (c *chromium) text(tab, selector string) string {
	return c.call(tab, "Runtime.evaluate", fields{"expression": fmt.Sprintf("document.querySelector(%q)?.textContent", selector)}).Result.Value
}
