#pragma once

#include <map>

#include "common/trace/trace_sink.hpp"
#include "platform-models/description/cpu_cores.hpp"
#include "platform-models/systemc/interfaces.hpp"

namespace soctwin {

/// Writes a span on a core's own lane for each stretch in which the same programs share it.
class CoreLanes final : public CoreWatcher {
public:
    /// The sink must outlive it.
    CoreLanes(const Platform& platform, TraceSink& sink);

    void core_changed(CoreId core, const ThreadLabel& thread, bool has_arrived) override;
    /// Ends the open spans, when the run is over.
    void close();

private:
    struct Lane {
        /// The open span. Its kernel is empty while the core idles.
        Span span;
        /// The runnable threads by program, and since when they are so.
        std::map<std::string_view, std::size_t> threads = {};
        sc_core::sc_time since = {};
    };

    void catch_up(Lane& lane);

    TraceSink& sink_;
    PerCore<Lane> lanes_;
};

}  // namespace soctwin
