#include "api/python/turns.hpp"

#include <pybind11/pybind11.h>

#include <chrono>
#include <mutex>
#include <optional>

#include "common/error.hpp"
#include "sim/scenario/python_link.hpp"

namespace py = pybind11;

namespace soctwin::api {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds between_looks{100};
/// A policy may be waiting for a lock that the forking thread holds.
constexpr std::chrono::seconds longest_wait_to_fork{2};

std::timed_mutex simulator;
/// This process was forked in the middle of a turn, which will never end here.
bool is_torn = false;
/// The only one in which Python handles signals.
unsigned long main_thread = 0;

/// Of the present turn.
bool may_be_cut_short = false;
Clock::time_point next_look;

/// A turn waits for this thread, which therefore must not wait for one.
thread_local bool is_waited_for = false;
thread_local bool holds_simulator_to_fork = false;
thread_local std::optional<py::error_already_set> interruption;

bool is_interrupted(bool is_overdue) {
    if (PyThread_get_thread_ident() != main_thread) return false;
    if (!is_overdue && !(may_be_cut_short && Clock::now() > next_look)) return false;
    next_look = Clock::now() + between_looks;
    const py::gil_scoped_acquire held;
    if (!interruption && PyErr_CheckSignals() != 0) interruption.emplace();
    return interruption.has_value();
}

void before_fork() {
    const py::gil_scoped_release released;
    holds_simulator_to_fork = !is_waited_for && !is_torn && simulator.try_lock_for(longest_wait_to_fork);
}

void after_fork() {
    if (std::exchange(holds_simulator_to_fork, false)) simulator.unlock();
}

void after_fork_in_child() {
    is_torn = !holds_simulator_to_fork;
    after_fork();
    main_thread = PyThread_get_thread_ident();
}

}  // namespace

void begin_taking_turns() {
    main_thread = py::module_::import("threading").attr("main_thread")().attr("ident").cast<unsigned long>();
    PythonLink::is_interrupted = is_interrupted;
    py::module_::import("os").attr("register_at_fork")(
        py::arg("before") = py::cpp_function{before_fork}, py::arg("after_in_parent") = py::cpp_function{after_fork},
        py::arg("after_in_child") = py::cpp_function{after_fork_in_child});
}

void serve_own_runs() { is_waited_for = true; }

void take_turn(const std::function<void()>& action, Turn turn) {
    if (is_torn)
        throw RunError{
            "this process was forked while a Simulation was running; fork between its steps, or spawn the process"};
    if (is_waited_for) {
        throw InputError{
            "a Simulation is waiting for this code, which cannot use one itself; a policy reads and steers the run "
            "through its sample's board"};
    }
    // At exit Python ends a daemon thread that takes its lock back, which a destructor would turn into an abort.
    PyThreadState* thread = PyEval_SaveThread();
    simulator.lock();
    is_waited_for = true;
    may_be_cut_short = turn == Turn::may_be_cut_short;
    action();
    is_waited_for = false;
    simulator.unlock();
    PyEval_RestoreThread(thread);
    if (interruption) throw py::error_already_set{std::exchange(interruption, std::nullopt).value()};
}

void if_simulator_is_free(const std::function<void()>& action) {
    if (is_waited_for || holds_simulator_to_fork) return;
    const std::unique_lock turn{simulator, std::try_to_lock};
    if (turn) action();
}

}  // namespace soctwin::api
