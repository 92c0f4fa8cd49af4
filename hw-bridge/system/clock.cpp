#include "hw-bridge/system/clock.hpp"

#include <chrono>
#include <thread>

namespace soctwin::bridge {

Seconds now() {
    return Seconds{std::chrono::duration<double>{std::chrono::steady_clock::now().time_since_epoch()}.count()};
}

void sleep_for(Seconds time) { std::this_thread::sleep_for(std::chrono::duration<double>{time.value()}); }

}  // namespace soctwin::bridge
