package diag

// Codes for a command line, a project or a machine that Pulse cannot work with.
const (
	Usage            Code = "PULSE_USAGE"
	ProjectNotFound  Code = "PULSE_PROJECT_NOT_FOUND"
	ConfigInvalid    Code = "PULSE_CONFIG_INVALID"
	ConfigKeyUnknown Code = "PULSE_CONFIG_KEY_UNKNOWN"
	ProfileUnknown   Code = "PULSE_PROFILE_UNKNOWN"
	ModeUnsupported  Code = "PULSE_MODE_UNSUPPORTED"
	EnvFileInvalid   Code = "PULSE_ENV_FILE_INVALID"
	HarnessInvalid   Code = "PULSE_HARNESS_INVALID"
	BuildOutUnsafe   Code = "PULSE_BUILD_OUT_UNSAFE"
	BuildInvalid     Code = "PULSE_BUILD_INVALID"
	FileExists       Code = "PULSE_FILE_EXISTS"
	FileAccess       Code = "PULSE_FILE_ACCESS"
	ListenFailed     Code = "PULSE_LISTEN_FAILED"
	ToolFailed       Code = "PULSE_TOOL_FAILED"
	Internal         Code = "PULSE_INTERNAL"
)

var projectEntries = []Entry{
	{
		Code: Usage, Exit: ExitUsage,
		Title:  "The command line is not valid",
		Remedy: "Run the command with --help to see its arguments and flags.",
	},
	{
		Code: ProjectNotFound, Exit: ExitUsage,
		Title:  "No project was found",
		Remedy: "Run the command inside a folder that has .pulse/config.ts, name that folder, or create a project with `pulse init`.",
	},
	{
		Code: ConfigInvalid, Exit: ExitUsage,
		Title:  "The config cannot be loaded",
		Remedy: "Make .pulse/config.ts default-export defineConfig((scope) => ({ ... })), and give each key a value of its documented type.",
	},
	{
		Code: ConfigKeyUnknown, Exit: ExitUsage, Warning: true,
		Title:  "A config or harness key is not known",
		Remedy: "Correct the spelling or remove the key. It has no effect.",
	},
	{
		Code: ProfileUnknown, Exit: ExitUsage,
		Title:  "The profile does not exist",
		Remedy: "Name a profile of the config with --profile, PULSE_PROFILE or pulse.defaultProfile.",
	},
	{
		Code: ModeUnsupported, Exit: ExitUsage,
		Title:  "The profile cannot do this",
		Remedy: "Choose a profile whose host is standalone, node or fastly. A profile with the host none can only be compiled and inspected.",
	},
	{
		Code: EnvFileInvalid, Exit: ExitUsage,
		Title:  "The .env file cannot be read",
		Remedy: "Write one NAME=value on each line, close every quote, and save the file as UTF-8.",
	},
	{
		Code: HarnessInvalid, Exit: ExitUsage,
		Title:  "The test harness cannot be loaded",
		Remedy: "Point pulse.tests at a module that default-exports { cases } or an array of cases.",
	},
	{
		Code: BuildOutUnsafe, Exit: ExitUsage,
		Title:  "The output folder is not safe to replace",
		Remedy: "Set outDir or --out to a folder inside the project that holds nothing but build output, such as dist.",
	},
	{
		Code: BuildInvalid, Exit: ExitUsage,
		Title:  "The folder is not a build that can be served",
		Remedy: "Run `pulse build` with a standalone profile, and serve its output unchanged.",
	},
	{
		Code: FileExists, Exit: ExitUsage,
		Title:  "A file would be overwritten",
		Remedy: "Choose an empty folder, or pass --force to overwrite.",
	},
	{
		Code: FileAccess, Exit: ExitUsage,
		Title:  "A file cannot be read or written",
		Remedy: "Check that the path exists, that you may use it, and that the disk has room.",
	},
	{
		Code: ListenFailed, Exit: ExitRuntime,
		Title:  "The server cannot listen",
		Remedy: "Stop what holds the port, or choose another with --port (0 picks a free one).",
	},
	{
		Code: ToolFailed, Exit: ExitTool,
		Title:  "An outside tool is missing or failed",
		Remedy: "Install the tool that the message names and put it on the PATH. `pulse doctor` checks each one.",
	},
	{
		Code: Internal, Exit: ExitRuntime,
		Title:  "Pulse itself failed",
		Remedy: "This is a fault in Pulse. Report it with the message and, if you can, the source that causes it.",
	},
}
