#include "hw-bridge/opencl/pieces.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "common/text/strings.hpp"

namespace soctwin::bridge {
namespace {

// In these texts "$" starts a name of our own, which no macro of the user's may touch.

/// An expression for the element `d` of a triple.
std::string pick(const std::array<std::uint64_t, 3>& values, int beyond) {
    return fmt::format("(size_t)($d == 0 ? {}UL : $d == 1 ? {}UL : $d == 2 ? {}UL : {}UL)", values[0], values[1],
                       values[2], beyond);
}

std::string redefine(std::string_view name, const std::string& body) {
    return fmt::format("size_t soctwin_{0}(uint $d) {{ {1} }}\n#undef {0}\n#define {0} soctwin_{0}\n", name, body);
}

/// Statements that turn `g`, a work-group's place in its hand, into its place in the launch.
/// Of n groups, a hand of c takes those at (2 g + 1) n / 2 c, and the formula after it steps over them.
std::string undeal(const Deal& deal) {
    const auto left_for = [&](std::size_t hand) {
        return std::accumulate(deal.counts.begin() + static_cast<std::ptrdiff_t>(hand), deal.counts.end(),
                               std::uint64_t{0});
    };
    std::string text = fmt::format("$g = (2 * $g + 1) * {}UL / {}UL; ", left_for(deal.hand),
                                   2 * std::max<std::uint64_t>(deal.counts[deal.hand], 1));
    for (std::size_t hand = deal.hand; hand-- > 0;) {
        text += fmt::format("$g = ((2 * $g + 1) * {}UL - 1) / {}UL; ", left_for(hand),
                            2 * std::max<std::uint64_t>(left_for(hand + 1), 1));
    }
    return text;
}

/// Sizes are constants here because a device may run smaller work-groups than the range names.
std::string dealt_global_id(const RangeView& view) {
    const NdRange& range = view.range;
    return fmt::format(
        "ulong $g = get_global_id(0) / {0}UL; {1}"
        "const size_t $group = $d == 0 ? $g % {2}UL : $d == 1 ? $g / {2}UL % {3}UL : $d == 2 ? $g / {2}UL / {3}UL : 0; "
        "const size_t $size = {4}; return {5} + $group * $size + get_global_id($d) % $size;",
        range.local[0], undeal(view.deal), range.groups_along(0), range.groups_along(1), pick(range.local, 1),
        pick(view.offset, 0));
}

}  // namespace

Deal deal_out(std::vector<GroupRange>& ranges, Layout layout) {
    Deal deal;
    if (layout == Layout::contiguous) return deal;
    for (GroupRange& range : ranges) {
        deal.counts.push_back(range.count);
        range.first = 0;
    }
    return deal;
}

Box dealt_box(const NdRange& range, GroupRange of_hand) {
    return {{of_hand.first * range.local[0], 0, 0}, {of_hand.count * range.local[0], range.local[1], range.local[2]}};
}

std::string prelude(const RangeView& view) {
    std::string text;
    if (!view.deal.counts.empty()) text += redefine("get_global_id", dealt_global_id(view));
    text += redefine("get_global_offset", "return " + pick(view.offset, 0) + ";");
    text += redefine("get_group_id", "return (get_global_id($d) - get_global_offset($d)) / get_local_size($d);");
    // Left out where it can be, so that launches of several sizes share one build.
    if (view.asks_range_size) {
        text += redefine("get_global_size", "return " + pick(view.range.global, 1) + ";");
        text += redefine("get_num_groups", "return get_global_size($d) / get_local_size($d);");
        text +=
            "size_t soctwin_place(uint $d) { return get_global_id($d) - get_global_offset($d); }\n"
            "#undef get_global_linear_id\n#define get_global_linear_id() "
            "((soctwin_place(2) * get_global_size(1) + soctwin_place(1)) * get_global_size(0) + soctwin_place(0))\n";
    }
    return replace_all(text, "$", "soctwin_");
}

}  // namespace soctwin::bridge
