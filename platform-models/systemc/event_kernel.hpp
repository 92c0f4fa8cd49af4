#pragma once

#include <memory>
#include <systemc>

namespace soctwin {

/// A SystemC context of its own for one run, since SystemC cannot restart. Several may be alive, but SystemC is not
/// thread-safe, so they take turns in one thread. A program with its own `sc_main` needs none.
class EventKernel {
public:
    /// While one of these lives, SystemC works in this kernel. Modules are made, used and destroyed under one.
    class Scope {
    public:
        explicit Scope(const EventKernel& kernel);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        sc_core::sc_simcontext* outer_context_;
        sc_core::sc_report_handler_proc outer_handler_;
        double outer_ticks_per_second_;
    };

    EventKernel();
    /// Its modules must be gone.
    ~EventKernel();
    EventKernel(const EventKernel&) = delete;
    EventKernel& operator=(const EventKernel&) = delete;

    /// Completes the binding of the ports, so that modules can be called before the run starts.
    void elaborate();
    /// Runs the events before that time, or until a module pauses. Throws a RunError with what a module threw.
    void run_until(const sc_core::sc_time& end);

private:
    std::unique_ptr<sc_core::sc_simcontext> context_;
};

}  // namespace soctwin
