#include "hw-bridge/record/loop_folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "workloads/description/host_program.hpp"

namespace soctwin::bridge {
namespace {

constexpr std::size_t longest_period = 512;
/// A loop is read as one YAML document, so it has to stay within the reader's limits.
constexpr std::size_t most_loop_bytes = 100'000;
constexpr std::size_t bytes_beside_keys = 50;
/// Less sleep than this part of the host's time is the noise of measuring it.
constexpr double least_sleep = 0.05;

}  // namespace

bool LoopFolder::is_alike(const Item& a, const Item& b) const {
    if (a.hash != b.hash || a.rounds != b.rounds || a.keys != b.keys) return false;
    const auto [less, more] = std::minmax({a.before.running + a.before.sleeping, b.before.running + b.before.sleeping});
    return (more - less <= tolerance_ || more <= 2 * less) &&
           std::equal(a.body.begin(), a.body.end(), b.body.begin(), b.body.end(),
                      [&](const Item& x, const Item& y) { return is_alike(x, y); });
}

void LoopFolder::blend(Item& mean, const Item& other, double share) {
    mean.before.running += share * (other.before.running - mean.before.running);
    mean.before.sleeping += share * (other.before.sleeping - mean.before.sleeping);
    for (std::size_t i = 0; i < mean.body.size(); ++i) blend(mean.body[i], other.body[i], share);
}

bool LoopFolder::extend_loop(std::size_t period) {
    const std::size_t first = items_.size() - period;
    Item& loop = items_[first - 1];
    if (loop.body.size() != period) return false;
    for (std::size_t i = period; i-- > 0;) {
        if (!is_alike(loop.body[i], items_[first + i])) return false;
    }
    ++loop.rounds;
    for (std::size_t i = 0; i < period; ++i)
        blend(loop.body[i], items_[first + i], 1 / static_cast<double>(loop.rounds));
    lines_ -= loop.lines - 1;
    items_.resize(first);
    return true;
}

bool LoopFolder::start_loop(std::size_t period) {
    if (2 * period > items_.size()) return false;
    const std::size_t first = items_.size() - 2 * period;
    Item loop{"", {}, 0, 2};
    for (std::size_t i = first + period; i-- > first;) {
        if (!is_alike(items_[i], items_[i + period])) return false;
        loop.hash = 31 * loop.hash + items_[i].hash;
        loop.depth = std::max(loop.depth, items_[i].depth + 1);
        loop.lines += items_[i].lines;
        loop.bytes += items_[i].bytes;
    }
    if (loop.depth > deepest_repeats || loop.bytes > most_loop_bytes) return false;
    for (std::size_t i = first; i < first + period; ++i)
        blend(loop.body.emplace_back(std::move(items_[i])), items_[i + period], 0.5);
    lines_ = lines_ + 2 - loop.lines;
    items_.resize(first);
    items_.push_back(std::move(loop));
    return true;
}

void LoopFolder::add(std::string keys, HostTime before) {
    Item& item = items_.emplace_back(Item{std::move(keys), before});
    item.hash = std::hash<std::string>{}(item.keys);
    item.bytes = item.keys.size() + bytes_beside_keys;
    ++lines_;
    for (std::size_t period = 1; period <= longest_period && period < items_.size(); ++period) {
        if (extend_loop(period) || start_loop(period)) period = 0;
    }
    if (items_.size() < 4 * longest_period) return;
    const auto kept = items_.end() - 2 * longest_period;
    std::for_each(items_.begin(), kept, [&](const Item& each) { write(each, 0); });
    items_.erase(items_.begin(), kept);
}

void LoopFolder::finish() {
    for (const Item& item : items_) write(item, 0);
    items_.clear();
}

void LoopFolder::write(const Item& item, std::size_t indent) {
    const std::string margin(indent, ' ');
    if (item.rounds > 0) {
        out_ << fmt::format("{0}- repeat: {1}\n{0}  commands:\n", margin, item.rounds);
        for (const Item& inner : item.body) write(inner, indent + 4);
        return;
    }
    const Seconds all = item.before.running + item.before.sleeping;
    const Seconds sleeping = clock_ == Hertz{}                          ? all
                             : item.before.sleeping < least_sleep * all ? Seconds{}
                                                                        : item.before.sleeping;
    std::string keys = item.keys;
    const auto add_key = [&](const std::string& key) { keys += (keys.empty() ? "" : ", ") + key; };
    if (sleeping > Seconds{}) add_key(fmt::format("sleep: {:.4g} ms", sleeping / milliseconds(1)));
    if (all > sleeping) add_key(fmt::format("host_cycles: {:.4g}", (all - sleeping) * clock_));
    if (!keys.empty()) out_ << margin << "- {" << keys << "}\n";
}

}  // namespace soctwin::bridge
