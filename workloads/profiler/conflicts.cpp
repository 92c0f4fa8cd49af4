#include "workloads/profiler/conflicts.hpp"

namespace soctwin::profiler {

bool ConflictWatch::clash(const std::optional<Id>& earlier, const Id& group) {
    const std::array<bool, 3> before = is_crossed_;
    for (std::size_t d = 0; earlier && d < group.size(); ++d) is_crossed_.at(d) |= earlier->at(d) != group.at(d);
    return is_crossed_ != before;
}

bool ConflictWatch::read(std::uint64_t address, const Id& group) {
    Use& use = uses_[address];
    if (!use.reader) use.reader = group;
    return clash(use.writer, group);
}

bool ConflictWatch::write(std::uint64_t address, const Id& group, std::uint64_t value) {
    Use& use = uses_[address];
    const bool overwrites = use.value != value && clash(use.writer, group);
    use.writer = group;
    use.value = value;
    return clash(use.reader, group) || overwrites;
}

std::optional<std::size_t> ConflictWatch::free_dimension(const NdRange& range) const {
    for (std::size_t d = range.dimensions; d-- > 0;) {
        if (range.groups_along(d) > 1 && !is_crossed_.at(d)) return d;
    }
    return range.groups() == 1 ? std::optional<std::size_t>{0} : std::nullopt;
}

}  // namespace soctwin::profiler
