#pragma once

#include "platform-models/systemc/interfaces.hpp"

namespace soctwin {

/// Wakes its listeners, in the order bound, at time 0 and then once a period. They share one event.
class Ticker final : public sc_core::sc_module {
public:
    Ports<TickListener> listeners;
    Port<RunControl> run;

    SC_HAS_PROCESS(Ticker);
    Ticker(const sc_core::sc_module_name& name, Seconds period) : sc_module{name}, period_{to_time(period)} {
        SC_METHOD(wake);
        sensitive << due_;
    }

private:
    void wake() {
        run->count_event();
        due_.notify(period_);
        for (TickListener* listener : listeners) listener->tick();
    }

    sc_core::sc_time period_;
    sc_core::sc_event due_{"due"};
};

}  // namespace soctwin
