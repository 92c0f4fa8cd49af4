#include "workloads/description/boxes.hpp"

#include <algorithm>

namespace soctwin {

std::vector<Box> boxes_of(const NdRange& range, GroupRange groups) {
    const std::array<std::uint64_t, 3> stride{1, range.groups_along(0), range.groups_along(0) * range.groups_along(1)};
    std::vector<Box> boxes;
    for (std::uint64_t at = groups.first, end = at + groups.count; at < end;) {
        std::size_t along = 2;
        while (at % stride.at(along) != 0 || end - at < stride.at(along)) --along;
        Box box;
        for (std::size_t d = 0; d < 3; ++d) {
            const std::uint64_t first = at / stride.at(d) % range.groups_along(d);
            const std::uint64_t steps = std::min((end - at) / stride.at(d), range.groups_along(d) - first);
            box.first.at(d) = first * range.local.at(d);
            box.size.at(d) = (d <= along ? steps : 1) * range.local.at(d);
        }
        at += box.size[0] * box.size[1] * box.size[2] / range.group_size();
        boxes.push_back(box);
    }
    return boxes;
}

}  // namespace soctwin
