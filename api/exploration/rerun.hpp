#pragma once

#include <string>
#include <vector>

#include "common/overrides.hpp"

namespace soctwin::api {

/// What repeats one run of a sweep or a search.
struct Rerun {
    /// A bundled name or a path; empty if the overrides name the platform and the workload.
    std::string scenario;
    /// They are not checked against each other, so that the rerun of an invalid point shows its fault.
    std::vector<Override> overrides;

    /// Adds what is left of `more` once everything that it says of the dotted keys in `dropped` is taken out.
    void add(std::vector<Override> more, const std::vector<std::string>& dropped = {});

    /// A line for a POSIX shell. `program` is "soctwin simulate" or "soctwin-bridge run".
    std::string shell_command(const std::string& program) const;
    /// The line that runs a user's own program with those shares and clocks.
    std::string split_command(const std::vector<std::string>& words) const;
};

}  // namespace soctwin::api
