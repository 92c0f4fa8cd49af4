#include "common/throughput_meter.hpp"

#include <algorithm>
#include <cmath>

namespace soctwin {
namespace {

constexpr double tenth = 0.1;

}  // namespace

void ThroughputMeter::count(Seconds end) {
    end = std::max(end, last_end_);
    const auto note = [&](std::optional<double>& done, Seconds mark) {
        if (done || end <= mark) return;
        done = iterations_ + (mark > last_end_ ? (mark - last_end_) / (end - last_end_) : 0);
    };
    note(by_first_mark_, tenth * duration_);
    note(by_last_mark_, (1 - tenth) * duration_);
    note(by_end_, duration_);
    ++iterations_;
    last_length_ = end - last_end_;
    last_end_ = end;
}

Sustained ThroughputMeter::result() const {
    if (iterations_ == 0) return {NAN, NAN, NAN};
    const Seconds window = tenth * duration_;
    const Seconds last_mark = duration_ - window;
    // The iteration that the end cut off is taken to go at the pace of those before it, unless it is overdue.
    const Seconds length = by_last_mark_ && last_end_ - last_mark > last_length_
                               ? (last_end_ - last_mark) / (iterations_ - *by_last_mark_)
                               : last_length_;
    const Seconds open = duration_ - last_end_;
    const auto done_by = [&](Seconds time) {
        return iterations_ + (time > last_end_ ? (time - last_end_) / std::max(length, open) : 0);
    };
    const double done = by_end_.value_or(done_by(duration_));
    return {by_first_mark_.value_or(done_by(window)) / window.value(),
            (done - by_last_mark_.value_or(done_by(last_mark))) / window.value(), done / duration_.value()};
}

void add_to(std::optional<Sustained>& sum, const Sustained& more, double weight) {
    if (!sum) sum = {NAN, NAN, NAN};
    if (std::isnan(more.mean_hz)) return;
    if (std::isnan(sum->mean_hz)) sum = {0, 0, 0};
    sum->first_hz += weight * more.first_hz;
    sum->last_hz += weight * more.last_hz;
    sum->mean_hz += weight * more.mean_hz;
}

}  // namespace soctwin
