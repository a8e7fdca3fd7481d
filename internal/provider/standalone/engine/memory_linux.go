package engine

import "golang.org/x/sys/unix"

// growRegion keeps an instance's memory outside Go's heap: it grows without a copy, takes
// room only where it is written, and goes back to the system at once when it is freed.
func growRegion(region []byte, size int) ([]byte, error) {
	if region == nil {
		return unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON|unix.MAP_NORESERVE)
	}
	return unix.Mremap(region, size, unix.MREMAP_MAYMOVE)
}

func freeRegion(region []byte) { _ = unix.Munmap(region) }
