#include "workloads/coherence/footprint.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "workloads/description/boxes.hpp"

namespace soctwin {
namespace {

/// Each range is a transfer of its own, so past this many the gaps between them are moved too.
constexpr double most_ranges = 64;
/// In a larger buffer, an index that has wrapped around could still lie inside it.
constexpr std::uint64_t most_followed_bytes = std::uint64_t{1} << 31U;

void sort_by_stride(std::vector<Term>& terms) {
    std::sort(terms.begin(), terms.end(), [](Term a, Term b) {
        return std::pair{a.stride, a.count} < std::pair{b.stride, b.count};
    });
}

/// With the box's work-groups as further terms.
LinearIndex within(const LinearIndex& index, const Box& box, const NdRange& range) {
    LinearIndex fixed{index.constant, {}, index.terms};
    for (std::size_t d = 0; d < 3; ++d) {
        const auto in_groups = [&](std::uint64_t items) {
            return static_cast<std::int64_t>(items / range.local.at(d));
        };
        fixed = fixed +
                LinearIndex{in_groups(box.first.at(d)), {}, {{1, in_groups(box.size.at(d))}}} * index.per_group.at(d);
    }
    return fixed;
}

void add_ranges(LinearIndex index, std::uint64_t bytes, std::vector<ByteRange>& ranges) {
    sort_by_stride(index.terms);
    double count = 1;
    for (const Term term : index.terms) count *= static_cast<double>(term.count);
    std::int64_t length = 1;
    auto term = index.terms.begin();
    for (; term != index.terms.end() && (term->stride <= length || count > most_ranges); ++term) {
        length += term->stride * (term->count - 1);
        count /= static_cast<double>(term->count);
    }
    std::vector<std::int64_t> starts{index.constant};
    for (; term != index.terms.end(); ++term) {
        for (const std::int64_t start : std::vector{starts}) {
            for (std::int64_t step = 1; step < term->count; ++step) starts.push_back(start + step * term->stride);
        }
    }
    const auto clipped = [&](std::int64_t at) {
        return std::min(static_cast<std::uint64_t>(std::max<std::int64_t>(at, 0)), bytes);
    };
    for (const std::int64_t start : starts) ranges.push_back({clipped(start), clipped(start + length)});
}

/// One index that covers all the references of any one work-group. Nothing if they move differently with the group.
std::optional<LinearIndex> cover_of(const std::vector<Reference>& references) {
    LinearIndex first = references.front().bytes;
    sort_by_stride(first.terms);
    bool is_alike = true;
    std::int64_t least = first.constant;
    std::int64_t last_start = least;
    std::int64_t most = least;
    for (Reference reference : references) {
        if (reference.bytes.per_group != first.per_group) return std::nullopt;
        sort_by_stride(reference.bytes.terms);
        is_alike = is_alike && reference.bytes.terms == first.terms;
        least = std::min(least, reference.bytes.constant);
        last_start = std::max(last_start, reference.bytes.constant);
        most = std::max(most, static_cast<std::int64_t>(reference.bytes.most({})));
    }
    if (!is_alike) first.terms.clear();
    first.terms.push_back({1, (is_alike ? last_start : most) - least + 1});
    return first;
}

}  // namespace

Footprint::Footprint(std::size_t buffer, std::uint64_t bytes, const NdRange& range, bool may_write,
                     std::optional<std::vector<Reference>> references)
    : buffer_{buffer}, bytes_{bytes}, range_{range}, is_written_{may_write}, references_{std::move(references)} {
    if (bytes >= most_followed_bytes) references_.reset();
    if (references_)
        is_written_ =
            std::any_of(references_->begin(), references_->end(), [](const Reference& each) { return each.is_write; });
}

PartUse Footprint::use_by(GroupRange groups, std::size_t copy) const {
    if (!references_) return {copy, ByteRanges::all_of(bytes_), ByteRanges::all_of(is_written_ ? bytes_ : 0)};
    std::vector<ByteRange> read;
    std::vector<ByteRange> written;
    for (const Box& box : boxes_of(range_, groups)) {
        for (const Reference& reference : *references_)
            add_ranges(within(reference.bytes, box, range_), bytes_, reference.is_write ? written : read);
    }
    read.insert(read.end(), written.begin(), written.end());
    return {copy, ByteRanges{std::move(read)}, ByteRanges{std::move(written)}};
}

bool Footprint::is_disjoint() const {
    if (!is_written_ || range_.groups() == 1) return true;
    const std::optional<LinearIndex> cover = references_ ? cover_of(*references_) : std::nullopt;
    if (!cover) return false;
    // Like the digits of a number: from the first group id up, each must step over all that lies below it.
    std::multimap<std::int64_t, std::pair<std::int64_t, bool>> digits;
    for (const Term term : cover->terms) digits.insert({term.stride, {term.count, false}});
    for (std::size_t d = 0; d < 3; ++d) {
        const auto groups = static_cast<std::int64_t>(range_.groups_along(d));
        if (groups > 1) digits.insert({std::abs(cover->per_group.at(d)), {groups, true}});
    }
    std::int64_t span = 1;
    bool has_group = false;
    for (const auto& [stride, digit] : digits) {
        has_group = has_group || digit.second;
        if (has_group && stride < span) return false;
        span += stride * (digit.first - 1);
    }
    return true;
}

std::vector<Footprint> footprints_of(const KernelProgram& program, std::size_t launch) {
    struct Uses {
        bool may_write = false;
        std::optional<std::vector<Reference>> references = std::vector<Reference>{};
    };
    // Two arguments may name one buffer.
    std::map<std::size_t, Uses> by_buffer;
    const auto found = find_references(program, launch);
    const bool has_cast = casts_to_writable(program.sources[program.calls[launch].source].text);
    for (std::size_t i = 0; i < found.size(); ++i) {
        const KernelArgument& argument = program.calls[launch].arguments[i];
        if (argument.kind != KernelParameter::Kind::global) continue;
        Uses& uses = by_buffer[argument.buffer];
        uses.may_write = uses.may_write || argument.is_written || (has_cast && !argument.image);
        if (!found[i] || argument.offset > 0 || argument.image) uses.references.reset();
        if (uses.references) uses.references->insert(uses.references->end(), found[i]->begin(), found[i]->end());
    }
    std::vector<Footprint> footprints;
    footprints.reserve(by_buffer.size());
    for (auto& [buffer, uses] : by_buffer) {
        footprints.emplace_back(buffer, program.buffers[buffer].bytes(), program.workload.launches[launch].range,
                                uses.may_write, std::move(uses.references));
    }
    return footprints;
}

bool is_disjoint(const KernelCall& call, const std::vector<Footprint>& footprints) {
    return call.is_disjoint || std::all_of(footprints.begin(), footprints.end(), std::mem_fn(&Footprint::is_disjoint));
}

}  // namespace soctwin
