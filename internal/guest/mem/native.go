package mem

import "unsafe"

// Natively the heap is one region at the top of a 32-bit address space. Go's
// own memory stands for static data: it is seen through windows below the
// region. The collector does not see pointers kept in the region, so a test
// passes text that it made at run time through Clone.
const (
	regionStart = 0xE000_0000
	regionSize  = 384 << 20
	// A window spans two granules, so that text may cross the end of the first.
	granule    = 8 << 20
	windowSize = 2 * granule
	// testLimit is the limit of the arena from Fresh.
	testLimit = 64 << 20
)

type (
	unwinding struct{}
	trapped   struct{}
)

// Error explains an unwinding that no Try stopped.
func (unwinding) Error() string { return "guest code unwound past every mem.Try" }

// Error explains a trap that no Traps expected.
func (trapped) Error() string { return "guest code trapped" }

var (
	region    []byte
	emptyText [2 * VectorSize]byte
	// windows holds a pointer into the granule of each window but the first, which holds nil.
	windows []unsafe.Pointer
)

// Fresh releases the current arena, if any, and opens one of 64 MiB. Native
// tests start with it, and cannot run in parallel.
func Fresh() *Arena {
	if current != nil {
		current.Release()
	}
	Pending, Aborted = 0, 0
	return Open(testLimit)
}

// Traps runs body natively, and reports whether it ended in Trap or Abort.
func Traps(body func()) bool { return recovers[trapped](body) }

func recovers[T any](body func()) (recovered bool) {
	defer func() {
		cause := recover()
		if _, recovered = cause.(T); cause != nil && !recovered {
			panic(cause)
		}
	}()
	body()
	return false
}

func reserveRegion(pages uint32) int32 {
	if region != nil || pages > regionSize>>pageBits {
		return -1
	}
	region = make([]byte, regionSize)
	return 0
}

func nativeAddress(p unsafe.Pointer) uint32 {
	if p == nil {
		return 0
	}
	if offset := uintptr(p) - uintptr(unsafe.Pointer(unsafe.SliceData(region))); offset < uintptr(len(region)) {
		return regionStart + uint32(offset)
	}
	i := 0
	for i < len(windows) && uintptr(windows[i])/granule != uintptr(p)/granule {
		i++
	}
	if i == len(windows) {
		if i+1 == regionStart/windowSize {
			panic("mem: too much of Go's memory has been given addresses")
		}
		windows = append(windows, p)
	}
	return uint32(i+1)*windowSize + uint32(uintptr(p)%granule)
}

func nativePointer(address uint32) unsafe.Pointer {
	switch {
	case address >= regionStart:
		return unsafe.Pointer(&region[address-regionStart])
	case address < windowSize:
		return nil
	}
	anchor := windows[address/windowSize-1]
	return unsafe.Add(anchor, int(address%windowSize)-int(uintptr(anchor)%granule))
}

func eachLane(v, w Vector, combine func(a, b byte) byte) Vector {
	for i := range v.lanes {
		v.lanes[i] = combine(v.lanes[i], w.lanes[i])
	}
	return v
}

func laneMask(set bool) byte {
	if set {
		return 0xFF
	}
	return 0
}
