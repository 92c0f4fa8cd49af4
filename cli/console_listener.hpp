#pragma once

#include <fmt/core.h>

#include <optional>

#include "api/listener.hpp"
#include "cli/progress_bar.hpp"
#include "common/console/outputs.hpp"
#include "common/console/program.hpp"

namespace soctwin::cli {

/// Prints an operation's warnings and progress on standard error.
class ConsoleListener final : public api::Listener {
public:
    void warn(const std::string& message) override { cli::warn(message); }
    void inform(const std::string& message) override { fmt::print(stderr, "{}\n", message); }
    bool attempt_output(const std::function<void()>& write) override { return cli::attempt_output(write); }
    void begin_step(const std::string& step) override { progress(step); }

    void count_points(std::size_t done, std::size_t total) override {
        if (!bar_) bar_.emplace(done, total);
        bar_->show(done);
    }
    void end_points() override { bar_.reset(); }

private:
    std::optional<ProgressBar> bar_;
};

}  // namespace soctwin::cli
