#include "api/simulation/simulate.hpp"

#include <fmt/core.h>

#include "common/store/hdf5_content.hpp"
#include "common/store/hdf5_trace.hpp"
#include "common/text/strings.hpp"
#include "common/trace/trace_tee.hpp"
#include "common/yaml/emit.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/scenario/idle_settings.hpp"

namespace soctwin::api {
namespace {

Result simulate_to_file(const LoadedScenario& loaded, const std::filesystem::path& path, TraceSink* also,
                        Listener& listener) {
    check_hdf5_content(path, Hdf5Content::simulated_trace);
    Hdf5TraceWriter writer{path, {TraceOrigin::simulated, yaml::emit(loaded.document), {}}};
    TraceTee both{writer, also};
    Result result = soctwin::simulate(loaded.scenario, &both);
    if (result.is_finished()) {
        writer.add_attribute("limit", result.limit);
        listener.attempt_output([&] { writer.commit(); });
    } else {
        listener.warn(fmt::format("{} was not written, because the run did not finish", quote(path.string())));
    }
    return result;
}

}  // namespace

SimulateResponse simulate(const SimulateRequest& request, Listener& listener) {
    const LoadedScenario& loaded = request.scenario.load(listener);
    refuse_idle_settings(loaded.document, loaded.scenario);
    check_draws(request.draws.count, loaded.document);
    Result result = request.trace_file ? simulate_to_file(loaded, *request.trace_file, request.trace_sink, listener)
                                       : soctwin::simulate(loaded.scenario, request.trace_sink);
    TrustReport trust = report_trust(loaded, result, request.draws, listener);
    return {loaded.scenario, std::move(result), std::move(trust)};
}

}  // namespace soctwin::api
