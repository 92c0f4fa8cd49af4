#pragma once

#include "common/console/program.hpp"
#include "common/trace/frame_table.hpp"
#include "common/trace/trace.hpp"

namespace soctwin::cli {

/// What a page shows of a capture's frames, of which there must be one. `share` is their part of the page.
Json frames_part(std::vector<MeasuredFrame> frames, const Trace& trace, double share);

}  // namespace soctwin::cli
