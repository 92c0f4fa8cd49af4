#pragma once

#include <map>
#include <optional>
#include <string>

#include "common/trace/trace.hpp"

namespace soctwin {

/// Why a trace is less than a whole measurement of the board.
enum class Caveat { simulated, stand_in, interrupted, overheated, not_cooled };

std::string_view name_of(Caveat caveat);

/// What a caller takes from a trace.
enum class Need {
    /// The sensors' readings, which are real wherever the run ended and however warm it began.
    samples,
    /// The run's time and rates too.
    results
};

/// What is still true in a trace. Everything that scores or fits one asks here.
struct Quality {
    /// Each with a sentence that tells the user what happened and what is lost.
    std::map<Caveat, std::string> caveats;

    bool has(Caveat caveat) const { return caveats.count(caveat) > 0; }
    /// Whether the load ran to its end, from the start that was asked for.
    bool has_results() const;
    /// Why the trace cannot meet that need, with the remedy. Only a rehearsal accepts a stand-in board.
    std::optional<std::string> objection(Need need, bool is_rehearsal) const;
    /// Takes over the caveats that it does not have yet.
    void add(const Quality& other) { caveats.insert(other.caveats.begin(), other.caveats.end()); }
};

/// From what the bridge noted.
Quality quality_of(const TraceHeader& header);
/// Also holds the first readings against the scenario's `start`.
Quality quality_of(const Trace& trace);

}  // namespace soctwin
