#pragma once

// What the interposer leaves in the folder that this variable names, for `record` to read.
//
// Each process writes PID.log, one record a line, its fields apart by tabs. Times are seconds on CLOCK_MONOTONIC.
//   call     NAME START END
//   kernel   NAME DEVICE START END WORK-GROUPS
//   buffer   ID BYTES CONTENT      CONTENT is "file" for PID.ID.bin, "word:HEX" if four bytes repeat, or "unsaved"
//   launch   NAME SOURCE OPTIONS OFFSET GLOBAL LOCAL ARGUMENT...
//   problem  TEXT                  why a replay will differ from the program
// SOURCE is the N of PID.N.cl. Sizes are lists with commas. An ARGUMENT is "buffer:ID", "local:BYTES" or "value:HEX".

namespace soctwin::bridge {

inline constexpr const char* record_folder_variable = "SOCTWIN_RECORD_FOLDER";
/// How many bytes of buffers each process may save.
inline constexpr const char* record_budget_variable = "SOCTWIN_RECORD_BYTES";
/// Later launches are timed, but a workload file has no room for them.
inline constexpr unsigned most_recorded_launches = 100'000;

}  // namespace soctwin::bridge
