#pragma once

// What the interposer leaves in the folder that this variable names, for `record` to read.
//
// Each process writes PID.log, one record a line, its fields apart by tabs. Times are seconds on CLOCK_MONOTONIC.
//   call     NAME START END
//   kernel   NAME DEVICE START END WORK-GROUPS
//   source   N OPTIONS DEVICE-NAME  for the text in PID.N.cl, which needs no other file
//   buffer   ID BYTES CONTENT       CONTENT is "file" for PID.ID.bin, "word:HEX" if four bytes repeat, or "unsaved"
//   launch   NAME SOURCE OFFSET GLOBAL LOCAL ARGUMENT...
//   problem  TEXT                   a doubt about the capture
//   gap      TEXT                   why the workload will be incomplete
// SOURCE is an N, or "binary" if there is none. Sizes are lists with commas. An ARGUMENT is one of these:
//   buffer:ID   part:ID:OFFSET:BYTES   image:ID:ORDER:TYPE:SIZES   sampler:NORMALIZED:ADDRESSING:FILTER
//   local:BYTES   value:HEX   unknown

namespace soctwin::bridge {

inline constexpr const char* record_folder_variable = "SOCTWIN_RECORD_FOLDER";
/// How many bytes of buffers each process may save.
inline constexpr const char* record_budget_variable = "SOCTWIN_RECORD_BYTES";
/// If it is set, a binary whose source is unknown is refused, as a driver refuses one from before an upgrade.
inline constexpr const char* refuse_binaries_variable = "SOCTWIN_REFUSE_BINARIES";
/// Later launches are timed, but a workload file has no room for them.
inline constexpr unsigned most_recorded_launches = 100'000;

}  // namespace soctwin::bridge
