#include "hw-bridge/system/ticker.hpp"

#include <future>
#include <thread>

#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {

struct Ticker::State {
    std::promise<void> end;
    std::thread thread;
};

Ticker::Ticker(Seconds period, std::function<void()> tick) : state_{std::make_unique<State>()} {
    state_->thread = std::thread{[period, tick = std::move(tick), ended = state_->end.get_future()] {
        Seconds due = now() + period;
        while (ended.wait_for(std::chrono::duration<double>{(due - now()).value()}) == std::future_status::timeout) {
            tick();
            // Ticks that were missed are skipped, not made up in a burst.
            while (due <= now()) due += period;
        }
    }};
}

Ticker::~Ticker() {
    state_->end.set_value();
    state_->thread.join();
}

}  // namespace soctwin::bridge
