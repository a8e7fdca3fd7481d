// The numbers of docs/abi.md. A test holds them to internal/abi.

export const Version = 1
export const VersionMask = 0xff
export const ReadsHeaders = 0x100
export const None = 0xffffffff

export const AbortTrapped = 0
export const AbortExpired = 1
export const RequestHandle = 1

export const StepResponse = 1
export const StepKind = 0
export const StepFirstOp = 1
export const StepStatus = 1
export const StepHeaders = 2
export const StepBody = 4
export const StepHandle = 6
export const StepFailure = 7

export const FailureName = 0
export const FailureCode = 2
export const FailureMessage = 4
export const FailurePosition = 6

export const OpNext = 0
export const OpKind = 1
export const OpName = 3
export const OpKey = 5
export const OpExtra = 7
export const OpBody = 9
export const OpHandle = 11
export const OpLimit = 12
export const OpTime = 13
export const OpFrom = 14
export const OpTo = 16
export const OpOutcome = 18
export const OpStatus = 19
export const OpResultMeta = 20
export const OpResultBody = 22
export const OpResultNumber = 24
export const OpResultHandle = 26

export const FetchHead = 1
export const FetchBody = 2
export const FetchPass = 3
export const ReadBody = 4
export const Config = 5
export const Secret = 6
export const KVGet = 7
export const KVGetVersioned = 8
export const KVPut = 9
export const KVInsert = 10
export const KVSwap = 11
export const KVDelete = 12
export const KVList = 13
export const Time = 14
export const Random = 15
export const Asset = 16

export const Done = 1
export const Missing = 2
export const Conflict = 3
export const Unknown = 4

export const RandomBytes = 16
