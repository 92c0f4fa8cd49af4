#pragma once

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <string>

#include "common/console/program.hpp"

namespace soctwin::cli {

/// On standard error: a bar on a terminal, and elsewhere, as in a batch job's log, a line now and then.
class ProgressBar {
public:
    ProgressBar(std::size_t done, std::size_t total) : first_{done}, total_{total} {}
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() {
        if (is_terminal_) std::fputs("\r\x1b[K", stderr);
    }

    void show(std::size_t done) {
        const double elapsed_s = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
        if (elapsed_s < next_s_ || done == first_) return;
        next_s_ = elapsed_s + (is_live_ ? 0.1 : log_period_s);
        const double per_s = static_cast<double>(done - first_) / elapsed_s;
        const std::string counts = fmt::format("{} of {} points, {:.0f} a second, {:.0f} s left", done, total_, per_s,
                                               static_cast<double>(total_ - done) / per_s);
        if (has_a_caller()) return progress(counts);
        const std::string bar = fmt::format("\r[{:<{}}] ", std::string(width * done / total_, '#'), width);
        std::fputs((is_terminal_ ? bar + counts + "\x1b[K" : counts + "\n").c_str(), stderr);
    }

private:
    static constexpr std::size_t width = 24;
    static constexpr double log_period_s = 30;

    std::size_t first_;
    std::size_t total_;
    bool is_terminal_ = isatty(STDERR_FILENO) != 0;
    bool is_live_ = is_terminal_ || has_a_caller();
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    double next_s_ = is_live_ ? 0 : log_period_s;
};

}  // namespace soctwin::cli
