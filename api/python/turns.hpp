#pragma once

#include <functional>
#include <future>

// SystemC is not thread-safe, so Python's threads take turns with the simulator. Call these with the interpreter's
// lock.
namespace soctwin::api {

/// Cutting a turn short loses its run. Ctrl-C does that to any turn whose policy has stopped answering.
enum class Turn { is_kept, may_be_cut_short };

/// Once, as the module loads.
void begin_taking_turns();

/// The calling thread runs the policies of this process's own runs, which wait for it in their turn.
void serve_own_runs();

/// Other threads go on meanwhile, which a policy's thread has to. `action` must not throw.
void take_turn(const std::function<void()>& action, Turn turn);

/// The same for an action that returns or throws.
template <typename Action>
auto in_turn(const Action& action, Turn turn = Turn::is_kept) {
    std::packaged_task<decltype(action())()> task{action};
    take_turn(std::ref(task), turn);
    return task.get_future().get();
}

/// Does nothing if that would mean waiting.
void if_simulator_is_free(const std::function<void()>& action);

}  // namespace soctwin::api
