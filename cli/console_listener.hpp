#pragma once

#include <optional>

#include "api/listener.hpp"
#include "cli/progress_bar.hpp"
#include "common/console/program.hpp"

namespace soctwin::cli {

/// Prints an operation's warnings and progress on standard error.
class ConsoleListener final : public api::Listener {
public:
    void warn(const std::string& message) override { cli::warn(message); }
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
