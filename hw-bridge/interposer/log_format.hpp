#pragma once

// What the interposer leaves in the folder that this variable names, for `record` to read.
//
// Each process writes PID.log, one record a line, its fields apart by tabs. Times are seconds on CLOCK_MONOTONIC.
//   call     NAME START END
//   kernel   NAME DEVICE START END WORK-GROUPS
//   source   N OPTIONS DEVICE-NAME  for the text in PID.N.cl, which needs no other file
//   problem  TEXT                   a doubt about the capture
//   gap      TEXT                   why the workload will be incomplete
// The other records are the program's commands, in order. Queues count from 1, and 0 is the host.
//   host     START END RUNNING      the time outside commands, and how much of it on a core. The first START is 0
//   launch   QUEUE NAME SOURCE OFFSET GLOBAL LOCAL ARGUMENT...
//   move     QUEUE KIND BYTES       KIND is a workload's. A copy between known buffers adds ID OFFSET ID OFFSET
//   wait     QUEUE AWAITED EXCEPT
//   buffer   ID BYTES               a buffer's first content
//   set      ID OFFSET BYTES        a later one
//   expect   ID OFFSET BYTES        what the program read back
// SOURCE is an N, or "binary" if there is none. Sizes are lists with commas. An ARGUMENT is one of these:
//   buffer:ID   part:ID:OFFSET:BYTES   image:ID:ORDER:TYPE:SIZES   sampler:NORMALIZED:ADDRESSING:FILTER
//   local:BYTES   value:HEX   unknown
//
// The bytes of the last three records are known only later, so each has a line in PID.contents, in the same order:
//   file       in PID.ID.bin
//   at:N       from that byte of PID.inputs, or for `expect` of PID.outputs, where a later one may have replaced them
//   word:HEX   these four bytes repeat
//   unsaved

namespace soctwin::bridge {

inline constexpr const char* record_folder_variable = "SOCTWIN_RECORD_FOLDER";
/// How many bytes of buffers each process may save.
inline constexpr const char* record_budget_variable = "SOCTWIN_RECORD_BYTES";
/// If it is set, a binary whose source is unknown is refused, as a driver refuses one from before an upgrade.
inline constexpr const char* refuse_binaries_variable = "SOCTWIN_REFUSE_BINARIES";

}  // namespace soctwin::bridge
