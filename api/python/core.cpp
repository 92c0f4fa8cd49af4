// The steppable run for Python. soctwin/simulation.py is what users see of it.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <nlohmann/json.hpp>

#include "api/python/turns.hpp"
#include "api/simulation/result_json.hpp"
#include "api/simulation/trust_report.hpp"
#include "common/files/bundle.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/scenario/idle_settings.hpp"
#include "sim/scenario/state_fields.hpp"

namespace py = pybind11;

namespace soctwin::api {
namespace {

/// Ctrl-C is looked for after each stretch of simulated time.
constexpr Seconds longest_stretch{1};

struct StateDict {
    template <typename Plain>
    static py::object of(const Plain& value) {
        return py::cast(value);
    }
    /// As in the JSON, what is unknown is None.
    static py::object of(double value) { return std::isnan(value) ? py::object{py::none{}} : py::float_{value}; }
    static py::object of(const ApplicationState& state) { return of_fields(state); }
    template <typename Value>
    static py::object of(const std::map<std::string, Value>& values) {
        const py::dict dict;
        for (const auto& [name, value] : values) dict[py::str{name}] = of(value);
        return dict;
    }
    template <typename Record>
    static py::object of_fields(const Record& record) {
        const py::dict dict;
        for_each_field(record, [&](const char* key, const auto& value) { dict[key] = of(value); });
        return dict;
    }
};

class WarningList final : public Listener {
public:
    void warn(const std::string& message) override { messages.push_back(message); }

    std::vector<std::string> messages;
};

const LoadedScenario& checked(const LoadedScenario& loaded) {
    refuse_idle_settings(loaded.document, loaded.scenario);
    return loaded;
}

struct Run {
    ScenarioSource source;
    WarningList warnings;
    const LoadedScenario& loaded = checked(source.load(warnings));
    soctwin::Simulation simulation{lower(loaded.scenario)};

    Run(const std::string& scenario, const std::vector<std::string>& settings)
        : source{scenario, parse_overrides(settings)} {}

    py::object advance(double seconds) {
        for (Seconds left{seconds};; left -= longest_stretch) {
            const State state = in_turn([&] {
                simulation.advance(std::min(left, longest_stretch));
                return simulation.state();
            });
            if (state.done || left <= longest_stretch) return StateDict::of_fields(state);
            if (PyErr_CheckSignals() != 0) throw py::error_already_set{};
        }
    }

    std::string result_text() {
        const Result result = simulation.finish();
        Json json = result_json(loaded.scenario, result);
        add_trust_json({provenance_of(loaded, result), std::nullopt}, json);
        return json.dump(-1, ' ', false, Json::error_handler_t::replace);
    }
};

/// Python may drop a run in any thread and at any time, also while another run waits for that thread. So a run is
/// destroyed only when the simulator is free. The interpreter's lock guards the list.
struct DeleteInTurn {
    void operator()(Run* run) const {
        static std::vector<Run*> dropped;
        dropped.push_back(run);
        if_simulator_is_free([] {
            for (const Run* each : std::exchange(dropped, {})) delete each;
        });
    }
};

/// A function of the simulation as one of the run, which takes its turn.
template <typename... Arguments>
auto steering(void (soctwin::Simulation::*function)(Arguments...)) {
    return [function](Run& run, Arguments... arguments) { in_turn([&] { (run.simulation.*function)(arguments...); }); };
}

void translate_errors(
    std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11's signature.
    const auto raise = [](const char* name, const std::exception& error) {
        PyErr_SetString(py::module_::import("soctwin.errors").attr(name).ptr(), error.what());
    };
    try {
        std::rethrow_exception(thrown);
    } catch (const InputError& error) {
        raise("InputError", error);
    } catch (const RunError& error) {
        raise("RunError", error);
    }
}

void define(py::module_& module) {
    using Holder = std::unique_ptr<Run, DeleteInTurn>;
    py::register_local_exception_translator(translate_errors);
    begin_taking_turns();
    module.attr("version") = SOCTWIN_VERSION;
    module.def("set_bundle",
               [](const std::string& folder) { set_default_bundle(folder.empty() ? SOCTWIN_SOURCE_DIR : folder); });
    module.def("serve_own_runs", &serve_own_runs);
    py::class_<Run, Holder>{module, "Run"}
        .def(py::init([](const std::string& scenario, const std::vector<std::string>& settings) {
            return in_turn([&] { return Holder{new Run{scenario, settings}}; }, Turn::may_be_cut_short);
        }))
        .def("warnings", [](const Run& run) { return run.warnings.messages; })
        .def("advance", &Run::advance)
        .def("result_text", [](Run& run) { return in_turn([&] { return run.result_text(); }); })
        .def("frequencies_mhz",
             [](const Run& run, const std::string& device) { return run.simulation.frequencies_mhz(device); })
        .def("fan_levels", [](const Run& run) { return run.simulation.fan_levels(); })
        .def("set_frequency", steering(&soctwin::Simulation::set_frequency))
        .def("set_split", steering(&soctwin::Simulation::set_split))
        .def("set_fan_level", steering(&soctwin::Simulation::set_fan_level))
        .def("set_ambient_c", steering(&soctwin::Simulation::set_ambient_c));
}

}  // namespace
}  // namespace soctwin::api

PYBIND11_MODULE(_core, module) { soctwin::api::define(module); }
