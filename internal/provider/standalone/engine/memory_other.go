//go:build !linux

package engine

func growRegion(region []byte, size int) ([]byte, error) {
	grown := make([]byte, size)
	copy(grown, region)
	return grown, nil
}

func freeRegion([]byte) {}
