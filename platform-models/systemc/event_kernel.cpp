#include "platform-models/systemc/event_kernel.hpp"

#include <utility>

#include "common/error.hpp"
#include "platform-models/systemc/time.hpp"

// The SystemC library refers to this, but our programs have a main of their own. A user's sc_main replaces it.
[[gnu::weak]] int sc_main(int /*argc*/, char* /*argv*/[]) { return 1; }

namespace soctwin {
namespace {

/// SystemC would print to standard output, which belongs to the results.
void throw_errors_and_drop_the_rest(const sc_core::sc_report& report, const sc_core::sc_actions& /*actions*/) {
    if (report.get_severity() >= sc_core::SC_ERROR) throw sc_core::sc_report{report};
}

void make_current(sc_core::sc_simcontext* context) {
    sc_core::sc_curr_simcontext = context;
    sc_core::sc_default_global_context = context;
}

}  // namespace

EventKernel::Scope::Scope(const EventKernel& kernel)
    : outer_context_{sc_core::sc_curr_simcontext},
      outer_handler_{sc_core::sc_report_handler::set_handler(throw_errors_and_drop_the_rest)},
      outer_ticks_per_second_{std::exchange(ticks_per_second, own_ticks_per_second)} {
    make_current(kernel.context_.get());
}

EventKernel::Scope::~Scope() {
    make_current(outer_context_);
    sc_core::sc_report_handler::set_handler(outer_handler_);
    ticks_per_second = outer_ticks_per_second_;
}

EventKernel::EventKernel() : context_{std::make_unique<sc_core::sc_simcontext>()} {}

EventKernel::~EventKernel() {
    const Scope scope{*this};
    // This frees the notifications that the modules' events left behind.
    sc_core::sc_time unused;
    context_->next_time(unused);
    context_.reset();
}

void EventKernel::elaborate() {
    const Scope scope{*this};
    context_->initialize(/*no_crunch=*/true);
}

void EventKernel::run_until(const sc_core::sc_time& end) {
    const Scope scope{*this};
    try {
        if (end > context_->time_stamp()) sc_core::sc_start(end - context_->time_stamp());
    } catch (const sc_core::sc_report& report) {
        // SystemC wraps whatever a module throws, such as a full disk under the trace.
        throw RunError{report.get_msg()};
    }
}

}  // namespace soctwin
