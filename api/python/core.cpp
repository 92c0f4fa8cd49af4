// The steppable run for Python. soctwin/simulation.py is what users see of it.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <chrono>
#include <future>
#include <mutex>
#include <nlohmann/json.hpp>

#include "api/simulation/result_json.hpp"
#include "api/simulation/trust_report.hpp"
#include "common/files/bundle.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/scenario/idle_settings.hpp"
#include "sim/scenario/python_link.hpp"
#include "sim/scenario/state_fields.hpp"

namespace py = pybind11;

namespace soctwin::api {
namespace {

/// Ctrl-C is looked for after each stretch of simulated time.
constexpr Seconds longest_stretch{1};

/// SystemC is not thread-safe, so Python's threads take turns.
std::mutex simulator;
/// The thread runs the policies of this process's own runs, which wait for it while they hold the simulator.
thread_local bool serves_own_runs = false;

/// Of the thread that holds the simulator: when it may next look for Ctrl-C, and what it found.
thread_local std::chrono::steady_clock::time_point next_look;
thread_local std::optional<py::error_already_set> interruption;

/// A run whose policy is interrupted cannot go on, so this waits for a turn that is far longer than a stretch should
/// be.
bool is_interrupted() {
    if (std::chrono::steady_clock::now() < next_look) return false;
    next_look = std::chrono::steady_clock::now() + std::chrono::milliseconds{100};
    const py::gil_scoped_acquire held;
    if (!interruption && PyErr_CheckSignals() != 0) interruption.emplace();
    return interruption.has_value();
}

/// Other threads go on meanwhile, which a policy's thread has to.
template <typename Action>
auto in_turn(const Action& action) {
    if (serves_own_runs) {
        throw InputError{
            "a policy of a Simulation cannot use one itself; read and steer the run through its sample's board"};
    }
    std::packaged_task<decltype(action())()> task{action};
    // At exit Python ends a daemon thread that takes its lock back, which a destructor would turn into an abort.
    PyThreadState* thread = PyEval_SaveThread();
    simulator.lock();
    next_look = std::chrono::steady_clock::now() + std::chrono::seconds{1};
    task();
    simulator.unlock();
    PyEval_RestoreThread(thread);
    if (interruption) throw py::error_already_set{*std::exchange(interruption, std::nullopt)};
    return task.get_future().get();
}

/// A child must not inherit a run that another thread is in the middle of, or a lock that nobody will give back.
void hold_simulator_over_forks() {
    const py::cpp_function hold{[] {
        const py::gil_scoped_release released;
        if (!serves_own_runs) simulator.lock();
    }};
    const py::cpp_function release{[] {
        if (!serves_own_runs) simulator.unlock();
    }};
    py::module_::import("os").attr("register_at_fork")(py::arg("before") = hold, py::arg("after_in_parent") = release,
                                                       py::arg("after_in_child") = release);
}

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
        const std::unique_lock turn{simulator, std::try_to_lock};
        if (!turn) return;
        for (const Run* each : std::exchange(dropped, {})) delete each;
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
    hold_simulator_over_forks();
    PythonLink::is_interrupted = is_interrupted;
    module.attr("version") = SOCTWIN_VERSION;
    module.def("set_bundle",
               [](const std::string& folder) { set_default_bundle(folder.empty() ? SOCTWIN_SOURCE_DIR : folder); });
    module.def("serve_own_runs", [] { serves_own_runs = true; });
    py::class_<Run, Holder>{module, "Run"}
        .def(py::init([](const std::string& scenario, const std::vector<std::string>& settings) {
            return in_turn([&] { return Holder{new Run{scenario, settings}}; });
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
