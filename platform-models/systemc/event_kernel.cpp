#include "platform-models/systemc/event_kernel.hpp"

// The SystemC library refers to this, but our programs have a main of their own.
int sc_main(int /*argc*/, char* /*argv*/[]) { return 1; }

namespace soctwin {
namespace {

/// SystemC would print to standard output, which belongs to the results.
void throw_errors_and_drop_the_rest(const sc_core::sc_report& report, const sc_core::sc_actions& /*actions*/) {
    if (report.get_severity() >= sc_core::SC_ERROR) throw sc_core::sc_report{report};
}

}  // namespace

EventKernel::EventKernel() : outer_context_{sc_core::sc_curr_simcontext} {
    sc_core::sc_report_handler::set_handler(throw_errors_and_drop_the_rest);
    context_ = std::make_unique<sc_core::sc_simcontext>();
    sc_core::sc_curr_simcontext = context_.get();
    sc_core::sc_default_global_context = context_.get();
}

EventKernel::~EventKernel() {
    // This frees the notifications that the modules' events left behind.
    sc_core::sc_time unused;
    context_->next_time(unused);
    context_.reset();
    sc_core::sc_curr_simcontext = outer_context_;
    sc_core::sc_default_global_context = outer_context_;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the context, through SystemC.
void EventKernel::run_until(const sc_core::sc_time& end) {
    if (!has_stopped_ && end > now()) sc_core::sc_start(end - now());
}

void EventKernel::stop(Outcome outcome, std::string cause) {
    if (has_stopped_) return;
    has_stopped_ = true;
    status_.outcome = outcome;
    status_.cause = std::move(cause);
    if (sc_core::sc_get_status() == sc_core::SC_RUNNING) sc_core::sc_pause();
}

}  // namespace soctwin
